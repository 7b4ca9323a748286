"""Waits until no other process has this one's shards, and then claims them.

It all happens before any migration, and a process that waits writes nothing. So the one that still plays,
which may be an older version, keeps the format that it knows.
"""

import asyncio
import logging
from uuid import uuid4

from bot.models.processes import SILENT_AFTER_S, Process
from bot.settings import Settings
from bot.storage.activity import claim_shards, processes_in_the_way, sign_off
from bot.storage.database import Database, StorageError
from bot.storage.database_location import DatabaseLocation, SqliteFile
from bot.storage.presence import Presence
from bot.tasks import now, unix_now

log = logging.getLogger(__name__)

LOOK_EVERY_S = 0.25
LOOK_WITHIN_S = 5.0
LONGEST_GAP_COUNTED_S = 2.0
"""What held this process up for longer may have held the other up too, so it is no silence of theirs."""
SIGN_OFF_WITHIN_S = 1.0


class ShardClaim:
    """One process's claim to its shards, from its first try until it gives them up."""

    def __init__(self, settings: Settings, database: Database, location: DatabaseLocation) -> None:
        count = settings.shard_count if settings.shard_ids else None
        at = int(unix_now())
        self.process = Process(uuid4().hex, count or 1, tuple(settings.shard_ids or [0]), at, at)
        self.database_answers = True
        self._database = database
        self._sqlite_file = location.path if isinstance(location, SqliteFile) else None
        self._presence = self._presence_of(self.process)
        self._may_be_stored = False
        self._silences: dict[Process, float] = {}
        """For how long each process has been seen unchanged. A beat makes it another key."""
        self._looked_at = now()

    async def attempt(self) -> bool:
        """Claim the shards if they are free, and tell whether they were."""
        try:
            async with asyncio.timeout(LOOK_WITHIN_S):
                others = await processes_in_the_way(self._database, self.process)
                self._count_silences(others)
                is_ours = all(map(self._is_gone, others)) and await self._take_from(others)
        except (StorageError, TimeoutError) as error:
            if self.database_answers:
                log.warning("The bot starts once the database takes a write: %s", str(error) or "no answer")
            self.database_answers = False
            self._silences = dict.fromkeys(self._silences, 0.0)  # they may be unable to beat
            return False
        self.database_answers = True
        return is_ours

    async def wait(self) -> None:
        """Return once the shards are this process's."""
        if self.database_answers:
            log.info("Another process is running on this database; waiting to take over when it stops")
        while not await self.attempt():  # noqa: ASYNC110 - nothing else tells of another machine's process
            await asyncio.sleep(LOOK_EVERY_S)
        log.info("Taking over")

    async def give_up(self) -> None:
        """Free the shards. If the database refuses, the next process finds out as it would after a kill."""
        try:
            if self._may_be_stored:
                async with asyncio.timeout(SIGN_OFF_WITHIN_S):
                    await sign_off(self._database, self.process, unix_now())
        except (StorageError, TimeoutError):
            if self._presence:
                self._presence.release()
        else:
            if self._presence:
                self._presence.remove()

    def _count_silences(self, others: list[Process]) -> None:
        gap = min(now() - self._looked_at, LONGEST_GAP_COUNTED_S)
        self._looked_at = now()
        before = self._silences
        self._silences = {
            other: before[other] + gap if other in before else self._silence_so_far(other) for other in others
        }

    def _silence_so_far(self, other: Process) -> float:
        """Only processes on one SQLite file are sure to share a clock."""
        return max(0, unix_now() - other.seen_at) if self._sqlite_file else 0

    def _is_gone(self, other: Process) -> bool:
        presence = self._presence_of(other)
        is_alive = presence.is_held() if presence else None
        if is_alive is None:
            return self._silences[other] >= SILENT_AFTER_S
        return not is_alive

    async def _take_from(self, gone: list[Process]) -> bool:
        if self._presence:
            self._presence.hold()
        self._may_be_stored = True
        if not await claim_shards(self._database, self.process, gone, unix_now()):
            return False
        for presence in filter(None, map(self._presence_of, gone)):
            presence.remove()
        return True

    def _presence_of(self, process: Process) -> Presence | None:
        return Presence(self._sqlite_file, process.id) if self._sqlite_file else None
