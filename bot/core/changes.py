"""The events that are open in this process, each of which reads again when its place's data has changed."""

import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

from bot.storage.database import StorageError

log = logging.getLogger(__name__)

Reread = Callable[[], Awaitable[None]]


class OpenEvents:
    def __init__(self) -> None:
        self._by_place: dict[int, list[Reread]] = {}

    @contextmanager
    def watching(self, place_id: int, reread: Reread) -> Iterator[None]:
        watchers = self._by_place.setdefault(place_id, [])
        watchers.append(reread)
        try:
            yield
        finally:
            watchers.remove(reread)
            if not watchers:
                del self._by_place[place_id]

    async def changed(self, place_id: int) -> None:
        """To be called after a void, a restore, a reset, a hiding or a deletion."""
        for reread in list(self._by_place.get(place_id, ())):
            try:
                await reread()
            except StorageError as error:  # the change itself is made, and the event's next read shows it
                log.warning("An event in %d could not read its results again: %s", place_id, error)
