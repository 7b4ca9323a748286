"""Makes each day's course in a worker process, ahead of the people who play it."""

import asyncio
import logging
import secrets

from bot.storage.daily_courses import load_course, store_course
from bot.storage.database import Database, StorageError
from bot.workers import Worker, WorkerFailed
from game.daily_course import DailyCourse, new_daily_course

log = logging.getLogger(__name__)


class DailyCourses:
    """Hands out the course of a day, and makes it if need be."""

    def __init__(self, database: Database, worker: Worker) -> None:
        self._database = database
        self._worker = worker
        self._making = asyncio.Lock()

    async def get(self, day: int) -> DailyCourse:
        """Return a day's course. However many people ask at once, it is made once."""
        if course := await load_course(self._database, day):
            return course
        async with self._making:
            return await load_course(self._database, day) or await self._make(day)

    async def prepare(self, today: int) -> None:
        """Have today's and tomorrow's courses ready. Call it when nobody is waiting for an answer."""
        try:
            await self.get(today)
            await self.get(today + 1)
        except (StorageError, WorkerFailed) as error:
            log.warning("The daily puzzle was not prepared, and will be when it is next asked for: %s", error)

    async def _make(self, day: int) -> DailyCourse:
        course = await self._worker.run(new_daily_course, day, secrets.randbits(63))
        return await store_course(self._database, day, course)
