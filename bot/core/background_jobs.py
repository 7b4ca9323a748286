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
CHECK_CLOCK_EVERY_S = 30
CLOCK_JUMP_S = 1
MOST_IN_FLIGHT = 16
LONGEST_ROUND_S = 20

Item = TypeVar("Item")


class BackgroundJob:
    """Runs a round of work again and again. A round that fails is logged and tried again."""

    def __init__(self, name: str, one_round: Callable[[], Awaitable[float]]) -> None:
        """`name` is for the log. `one_round` returns the seconds until it should run again."""
        self._name = name
        self._one_round = one_round
        self._sleeper = Sleeper()
        self._wanted_again = False

    def wake(self) -> None:
        """Start a round now, or as soon as the one under way is over."""
        self._wanted_again = True
        self._sleeper.wake()

    async def run(self) -> None:
        """Run rounds until cancelled."""
        while True:
            self._wanted_again = False
            rest_s = float(RETRY_AFTER_S)
            try:
                rest_s = await self._one_round()
            except StorageError as error:
                log.warning("%s will be tried again in %d s: %s", self._name, RETRY_AFTER_S, error)
            except Exception:
                log.exception("%s failed", self._name)
            if not self._wanted_again:
                await self._rest_until(now() + rest_s)

    async def _rest_until(self, ends_at: float) -> None:
        await self._sleeper.until(ends_at)


class WallClockJob(BackgroundJob):
    """A job whose work is due at a time of day.

    A round also starts when the host's clock has jumped, as timers notice neither a correction of that clock
    nor the time that a host spends suspended.
    """

    has_appointments = True
    """A round that finds nothing scheduled clears this, which leaves the clock unwatched."""

    async def _rest_until(self, ends_at: float) -> None:
        if not self.has_appointments:
            await super()._rest_until(ends_at)
            return
        clock_offset = unix_now() - now()
        while not self._wanted_again and now() < ends_at:
            if abs(unix_now() - now() - clock_offset) >= CLOCK_JUMP_S:
                return
            await self._sleeper.until(min(ends_at + CLOCK_TICK_S, now() + CHECK_CLOCK_EVERY_S))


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
    """Call `do` for each item, in order and a few at a time.

    It stops after a while, leaving the rest, so that the job reads its queue again often.
    """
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
    workers = [work() for _ in items[:MOST_IN_FLIGHT]]
    for failure in await asyncio.gather(*workers, return_exceptions=True):
        if failure:
            raise failure
