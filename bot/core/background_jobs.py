"""Work that comes round again and again."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from itertools import takewhile
from typing import TypeVar

from bot.storage.database import StorageError
from bot.tasks import CLOCK_TICK_S, Sleeper, Tasks, now, unix_now

log = logging.getLogger(__name__)

LONGEST_REST_S = 3600
RETRY_AFTER_S = 30
GLANCE_EVERY_S = 30
CLOCK_JUMP_S = 1
MOST_IN_FLIGHT = 16
LONGEST_ROUND_S = 20

Item = TypeVar("Item")


class BackgroundJob:
    def __init__(self, name: str, one_round: Callable[[], Awaitable[float]]) -> None:
        """`one_round` gives the seconds until it should run again."""
        self._name, self._one_round = name, one_round
        self._sleeper = Sleeper()
        self._wanted_again = False

    def wake(self) -> None:
        """Has a round start now, or as soon as the one under way is over."""
        self._wanted_again = True
        self._sleeper.wake()

    async def run(self) -> None:
        while True:
            self._wanted_again, rest = False, float(RETRY_AFTER_S)
            try:
                rest = await self._one_round()
            except StorageError as error:
                log.warning("%s will be tried again in %d s: %s", self._name, RETRY_AFTER_S, error)
            except Exception:
                log.exception("%s failed", self._name)
            if not self._wanted_again:
                await self._rest_until(now() + rest)

    async def _rest_until(self, ends_at: float) -> None:
        await self._sleeper.until(ends_at)


class WallClockJob(BackgroundJob):
    """For work that is due at a time of day. A round also starts when the host's clock has jumped.

    Timers notice neither a correction of that clock nor the time that a host spends suspended.
    """

    has_appointments = True
    """A round that finds nothing scheduled clears this, which leaves the clock unwatched."""

    async def _rest_until(self, ends_at: float) -> None:
        if not self.has_appointments:
            await super()._rest_until(ends_at)
            return
        lead = unix_now() - now()
        while not self._wanted_again and now() < ends_at and abs(unix_now() - now() - lead) < CLOCK_JUMP_S:
            await self._sleeper.until(min(ends_at + CLOCK_TICK_S, now() + GLANCE_EVERY_S))


class BackgroundJobs:
    """The jobs that features have registered. They start together, once the bot knows its servers."""

    def __init__(self) -> None:
        self.are_running = False
        self._jobs: list[BackgroundJob] = []
        self._tasks = Tasks(on_error=lambda error: log.error("A background job has stopped", exc_info=error))

    def add(self, job: BackgroundJob) -> None:
        """Register a job. It gets an extra round whenever a server comes within reach or is set up."""
        self._jobs.append(job)

    def start(self) -> None:
        """Start the jobs, unless they are running."""
        if self.are_running:
            return
        self.are_running = True
        for job in self._jobs:
            self._tasks.spawn(job.run())

    def wake(self) -> None:
        """Have every job start a round."""
        for job in self._jobs:
            job.wake()

    async def close(self) -> None:
        await self._tasks.close()


async def work_through(items: Sequence[Item], do: Callable[[Item], Awaitable[None]]) -> None:
    """A few at a time, in order, and only for a while, so that the queue is read again often."""
    ends_at = now() + LONGEST_ROUND_S
    waiting = takewhile(lambda _item: now() < ends_at, items)

    async def work() -> None:
        for item in waiting:
            try:
                await do(item)
            except StorageError:
                raise
            except Exception:  # one server's fault must not hold up the others
                log.exception("Could not see to %s", item)

    # Each worker is left to finish, as a cancelled one would abandon what it has claimed.
    for failure in await asyncio.gather(*(work() for _ in items[:MOST_IN_FLIGHT]), return_exceptions=True):
        if failure:
            raise failure
