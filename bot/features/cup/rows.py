"""Keeps a cup's state equal to its stored rows. Nothing changes a cup but a write and then a read."""

import asyncio
from collections.abc import Callable
from dataclasses import replace

from bot.models.cups import CupRecord, CupState
from bot.storage.cups import store_progress
from bot.storage.database import Database
from bot.storage.seasons import load_cup_in_season
from bot.tasks import Tasks
from game.cup import Cup, CupPhase


class CupRows:
    """Reads one cup's rows into its state."""

    def __init__(
        self, database: Database, state: CupState, tasks: Tasks, on_read: Callable[[CupRecord], None]
    ) -> None:
        """`on_read` is given the record that has been replaced, until the cup's `tasks` are closed."""
        self._database = database
        self._state = state
        self._on_read: Callable[[CupRecord], None] | None = on_read
        self._changes = 0
        """How many writes there have been."""
        self._changes_loaded = 0
        """How many of them the last read took in."""
        self._loading = asyncio.Lock()
        tasks.when_closed(self._release)

    async def reload(self) -> None:
        """Read the cup again after a write. Those who ask at the same time share one read."""
        self._changes += 1
        wanted = self._changes
        async with self._loading:
            if self._changes_loaded >= wanted:
                return
            changes = self._changes
            before = self._state.record
            found = await load_cup_in_season(self._database, before.header.location, before.header.id)
            if found is None:  # a cup that has been deleted ends like a cancelled one
                found = replace(before, cup=replace(before.cup, phase=CupPhase.CANCELLED))
            self._state.record = found
            self._changes_loaded = changes
            if self._on_read:
                self._on_read(before)

    async def store_progress(self, after: Cup) -> None:
        """Store the cup's next phase or deadline, and read it back."""
        record = self._state.record
        await store_progress(self._database, record.header.id, record.cup, after)
        await self.reload()

    def _release(self) -> None:
        self._on_read = None
