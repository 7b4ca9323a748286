"""Tells the events that are open in this process when their location's data has changed."""

import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

from bot.storage.database import StorageError

log = logging.getLogger(__name__)

Reread = Callable[[], Awaitable[None]]


class OpenEvents:
    def __init__(self) -> None:
        self._by_location: dict[int, list[Reread]] = {}

    @contextmanager
    def watching(self, location_id: int, reread: Reread) -> Iterator[None]:
        watchers = self._by_location.setdefault(location_id, [])
        watchers.append(reread)
        try:
            yield
        finally:
            watchers.remove(reread)
            if not watchers:
                del self._by_location[location_id]

    async def changed(self, location_id: int) -> None:
        """To be called after a void, a restore, a reset, a hiding or a deletion."""
        for reread in list(self._by_location.get(location_id, ())):
            try:
                await reread()
            except StorageError as error:  # the change itself is made, and the event's next read shows it
                log.warning("An event in %d could not read its results again: %s", location_id, error)
