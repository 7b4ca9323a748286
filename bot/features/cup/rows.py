"""Keeps a cup's state equal to its stored rows. Nothing changes a cup but a write and then a read."""

import asyncio
from collections.abc import Callable
from dataclasses import replace

from bot.models.cups import CupRecord, CupState
from bot.storage.cups import store_progress
from bot.storage.database import Database
from bot.storage.seasons import load_cup_in_season
from game.cup import Cup, CupPhase


class CupRows:
    def __init__(self, database: Database, state: CupState, on_read: Callable[[CupRecord], None]) -> None:
        """`on_read` is given the record that has been replaced."""
        self._database, self._state, self._on_read = database, state, on_read
        self._changes = self._changes_loaded = 0
        """How many writes there have been, and how many of them the last read took in."""
        self._loading = asyncio.Lock()

    async def reread(self) -> None:
        """Those who ask at the same time share one read."""
        wanted = self._changes = self._changes + 1
        async with self._loading:
            if self._changes_loaded < wanted:
                changes, before = self._changes, self._state.record
                found = await load_cup_in_season(self._database, before.header.location, before.header.id)
                deleted = replace(before, cup=replace(before.cup, phase=CupPhase.CANCELLED))
                self._state.record, self._changes_loaded = found or deleted, changes
                self._on_read(before)

    async def move_on(self, after: Cup) -> None:
        record = self._state.record
        await store_progress(self._database, record.header.id, record.cup, after)
        await self.reread()
