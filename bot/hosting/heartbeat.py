"""Tells the database that this process still has its shards, and finds out if it has lost them."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

from bot.models.processes import BEAT_EVERY_S, SILENT_AFTER_S, Process
from bot.storage.activity import beat, forget_old_processes
from bot.storage.database import Database, StorageError
from bot.tasks import now, unix_now

log = logging.getLogger(__name__)

RETRY_AFTER_S = 1.0


class Heartbeat:
    def __init__(self, database: Database, process: Process) -> None:
        self._database = database
        self._process = process
        self._asked_at = now()
        """When the last beat that has ended, well or badly, began."""
        self._is_replaced = False
        self._held_back: list[Callable[[], None]] = []

    async def until_replaced(self) -> None:
        """Beat, and return if another process has the shards. Without a database, the bot plays on."""
        with suppress(StorageError, TimeoutError):  # the next start makes up for it
            async with asyncio.timeout(BEAT_EVERY_S):
                await forget_old_processes(self._database)
        pause: float = BEAT_EVERY_S
        while True:
            await asyncio.sleep(self._asked_at + pause - now())
            began = now()
            try:
                async with asyncio.timeout(BEAT_EVERY_S):
                    self._is_replaced = not await beat(self._database, self._process, unix_now())
            except (StorageError, TimeoutError):  # what needs the database more says so itself
                pause = RETRY_AFTER_S
            else:
                pause = BEAT_EVERY_S
            if self._is_replaced:
                log.warning("Another process has taken over, so this one closes its races and waits")
                return
            self._asked_at = began
            held_back, self._held_back = self._held_back, []
            for action in held_back:
                self.unless_replaced(action)

    def unless_replaced(self, action: Callable[[], None]) -> None:
        """Do it now, or after the next beat if this process has stalled for long enough to be replaced."""
        if self._is_replaced:
            return
        if now() - self._asked_at >= SILENT_AFTER_S:
            self._held_back.append(action)
        else:
            action()
