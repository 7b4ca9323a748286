"""Tells the database that this process is running, and notices another that has one of its shards.

A twin is one whose row changes while this process lives. No clock is compared, so neither a killed
process nor a restored backup can pass for one, and nothing need be waited for.
"""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from uuid import uuid4

from bot.models.processes import BEAT_EVERY_S, Process
from bot.settings import Settings
from bot.storage.activity import forget_old_processes, sign
from bot.storage.database import Database, StorageError
from bot.tasks import Tasks, unix_now

log = logging.getLogger(__name__)

SIGN_OFF_WITHIN_S = 1.0
TWINS_ADVICE = (
    'Each marks the other\'s live boards "interrupted". Run one process for each shard, and have a redeploy '
    "stop the old one before it starts the new one."
)


@asynccontextmanager
async def heartbeat(settings: Settings, database: Database) -> AsyncIterator[None]:
    heart = _Heart(settings, database)
    tasks = Tasks(on_error=lambda error: log.error("The heartbeat has stopped", exc_info=error))
    tasks.spawn(heart.keep_beating())
    try:
        yield
    finally:
        await tasks.close()
        with suppress(TimeoutError):
            await asyncio.wait_for(heart.beat(stopped=True), SIGN_OFF_WITHIN_S)


class _Heart:
    def __init__(self, settings: Settings, database: Database) -> None:
        self._database = database
        count = settings.shard_count if settings.shard_ids else None
        at = int(unix_now())
        self._own = Process(uuid4().hex, count or 1, tuple(settings.shard_ids or [0]), at, at)
        self._beats_seen: dict[str, int] | None = None
        self._warned_of: set[str] = set()

    async def keep_beating(self) -> None:
        await self.beat()
        with suppress(StorageError):  # the next start makes up for it
            await forget_old_processes(self._database)
        while True:
            await asyncio.sleep(BEAT_EVERY_S)
            await self.beat()

    async def beat(self, *, stopped: bool = False) -> None:
        self._own = replace(self._own, seen_at=int(unix_now()), beats=self._own.beats + 1, stopped=stopped)
        with suppress(StorageError):  # what needs the database more says so itself
            known_twin = self._own.twin_id
            self._look_for_twins(await sign(self._database, self._own))
            if self._own.twin_id != known_twin:  # the doctor should know as soon as the log does
                await sign(self._database, self._own)

    def _look_for_twins(self, processes: list[Process]) -> None:
        before, self._beats_seen = self._beats_seen, {process.id: process.beats for process in processes}
        for other in filter(self._own.is_twin_of, processes):
            if before is not None and before.get(other.id) != other.beats:
                self._own = replace(self._own, twin_id=other.id, twin_seen_at=self._own.seen_at)
                if other.id not in self._warned_of:
                    self._warned_of.add(other.id)
                    tense = "was" if other.stopped else "is"
                    log.warning("A second process %s running for the same shard. %s", tense, TWINS_ADVICE)
