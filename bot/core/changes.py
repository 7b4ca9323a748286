"""Tells features, and the events that are open in this process, when something has changed."""

import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

from bot.core.background_jobs import BackgroundJobs
from bot.core.idle_messages import IdleMessages
from bot.storage.database import StorageError
from bot.storage.privacy import Deletion

log = logging.getLogger(__name__)

Reread = Callable[[], Awaitable[None]]


class OpenEvents:
    """The events being played, each of which reads its results again when they change."""

    def __init__(self) -> None:
        self._by_location: dict[int, list[Reread]] = {}

    @contextmanager
    def watching(self, location_id: int, reread: Reread) -> Iterator[None]:
        """Have `reread` called at each change in a location, until the block ends."""
        watchers = self._by_location.setdefault(location_id, [])
        watchers.append(reread)
        try:
            yield
        finally:
            watchers.remove(reread)
            if not watchers:
                del self._by_location[location_id]

    async def changed(self, location_id: int) -> None:
        """Have each open event of a location read its results again."""
        for reread in list(self._by_location.get(location_id, ())):
            try:
                await reread()
            except StorageError as error:  # the change itself is made, and the event's next read shows it
                log.warning("An event in %d could not read its results again: %s", location_id, error)


class Changes:
    """Each kind of change has one method that reports it, and an `on_` method that registers a reaction.

    Reactions run in the order of registration, and whoever reports the change waits for them.
    """

    def __init__(self, events: OpenEvents, idle_messages: IdleMessages, jobs: BackgroundJobs) -> None:
        self._events = events
        self._idle_messages = idle_messages
        self._jobs = jobs
        self._on_results_changed: list[Callable[[int], Awaitable[None]]] = []
        self._on_about_to_reset: list[Callable[[int], Awaitable[None]]] = []
        self._on_person_deleted: list[Callable[[Deletion], None]] = []
        self._on_channel_lost: list[Callable[[int, int], Awaitable[None]]] = []
        self._on_server_changed: list[Callable[[int], None]] = []
        self._on_roles_changed: list[Callable[[int], None]] = []

    def on_results_changed(self, react: Callable[[int], Awaitable[None]]) -> None:
        """Register a reaction to `results_changed`. It is given the location's id."""
        self._on_results_changed.append(react)

    async def results_changed(self, location_id: int) -> None:
        """Report a void, a restore, a reset, a hiding or a ban. Idle messages and open events follow it."""
        self._idle_messages.changed(location_id)
        await self._events.changed(location_id)
        for react in self._on_results_changed:
            await react(location_id)

    def on_about_to_reset(self, react: Callable[[int], Awaitable[None]]) -> None:
        """Register a reaction to `about_to_reset`. It is given the server's id."""
        self._on_about_to_reset.append(react)

    async def about_to_reset(self, guild_id: int) -> None:
        """Report that a reset is about to delete a server's results, which can still be read."""
        for react in self._on_about_to_reset:
            await react(guild_id)

    def on_person_deleted(self, react: Callable[[Deletion], None]) -> None:
        """Register a reaction to `person_deleted`."""
        self._on_person_deleted.append(react)

    async def person_deleted(self, deletion: Deletion) -> None:
        """Report that a person's data is deleted. That also changes the results wherever they played."""
        for react in self._on_person_deleted:
            react(deletion)
        for location_id in deletion.location_ids:
            await self.results_changed(location_id)

    def on_channel_lost(self, react: Callable[[int, int], Awaitable[None]]) -> None:
        """Register a reaction to `channel_lost`. It is given the server's id and the channel's."""
        self._on_channel_lost.append(react)

    async def channel_lost(self, guild_id: int, channel_id: int) -> None:
        """Report that a channel or a thread has been deleted."""
        for react in self._on_channel_lost:
            await react(guild_id, channel_id)

    def on_server_changed(self, react: Callable[[int], None]) -> None:
        """Register a reaction to `server_changed`. It is given the server's id."""
        self._on_server_changed.append(react)

    def server_changed(self, guild_id: int) -> None:
        """Report that a server has come within reach, or that its setup has changed. Every job wakes."""
        if not self._jobs.are_running:  # their first round sees every server
            return
        self._jobs.wake()
        for react in self._on_server_changed:
            react(guild_id)

    def on_roles_changed(self, react: Callable[[int], None]) -> None:
        """Register a reaction to `roles_changed`. It is given the server's id."""
        self._on_roles_changed.append(react)

    def roles_changed(self, guild_id: int) -> None:
        """Report that one of a server's roles has been edited."""
        for react in self._on_roles_changed:
            react(guild_id)
