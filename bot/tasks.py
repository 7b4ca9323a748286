"""Background work with an owner, so that none of it is lost or left behind."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

from discord.utils import utcnow

CLOCK_TICK_S = 0.001
"""uvloop rounds a timer to the nearest tick. One that fired early would be set again and again until due."""


def now() -> float:
    """Return the seconds on the event loop's clock, which tests can replace."""
    return asyncio.get_running_loop().time()


def unix_now() -> float:
    """Return the time of day, by way of discord.py, whose clock a simulator can move."""
    return utcnow().timestamp()


def do_nothing() -> None:
    """Stand in for a callback that is no longer wanted."""


class Tasks:
    """Owns background tasks, and cancels them when it is closed.

    Unlike in an `asyncio.TaskGroup`, a failure is reported to `on_error` and cancels nothing.
    """

    def __init__(self, on_error: Callable[[BaseException], None]) -> None:
        self.on_error = on_error
        self.closed = False
        self._running: set[asyncio.Task[Any]] = set()
        self._releases: list[Callable[[], None]] = []

    def spawn(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        """Run `work` in the background."""
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._finished)
        return task

    async def wait(self, within: float) -> None:
        """Wait until no task is running, for at most `within` seconds."""
        deadline = now() + within
        while self._running and now() < deadline:
            await asyncio.wait(self._running, timeout=deadline - now())

    def when_closed(self, release: Callable[[], None]) -> None:
        """Call `release` once the last task has ended.

        A part lets go of its callback there. That points back at whatever holds the part, and such a
        cycle would keep a whole race in memory until the garbage collector's next full pass.
        """
        if self.closed and not self._running:
            release()
        else:
            self._releases.append(release)

    async def close(self) -> None:
        """Cancel every task, and wait for them to end."""
        self.closed = True
        while self._running:
            for task in self._running:
                task.cancel()
            await asyncio.wait(self._running)
        self.close_idle()

    def close_idle(self) -> None:
        """Close without waiting, when no task is running."""
        self.closed = True
        while self._releases:
            self._releases.pop()()

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            self.on_error(error)


class Timer:
    """Calls back once at a time that can be moved, unless its owner has closed by then."""

    def __init__(self, owner: Tasks, callback: Callable[[], None]) -> None:
        self._owner = owner
        self._callback = callback
        self._handle: asyncio.TimerHandle | None = None
        owner.when_closed(self._release)

    @property
    def pending(self) -> bool:
        """Whether it has been started, and has neither fired nor been cancelled."""
        return self._handle is not None

    def start(self, when: float) -> None:
        """Call back at `when` on the loop's clock, in place of any time set earlier."""
        self.cancel()
        self._handle = asyncio.get_running_loop().call_at(when + CLOCK_TICK_S, self._fire)

    def cancel(self) -> None:
        """Do not call back, unless started again."""
        if self._handle:
            self._handle.cancel()
            self._handle = None

    def _release(self) -> None:
        self.cancel()
        self._callback = do_nothing

    def _fire(self) -> None:
        self._handle = None
        try:
            if not self._owner.closed:
                self._callback()
        except Exception as error:
            self._owner.on_error(error)


class Watchdog:
    """Times out one piece of work after another.

    Each `asyncio.timeout` would set a timer and cancel it. This one's runs on, and is put off when it fires.
    """

    def __init__(self, owner: Tasks) -> None:
        self._timer = Timer(owner, self._check)
        self._checks_at = 0.0
        self._due_at = 0.0
        self._timeout: asyncio.Timeout | None = None

    def start(self, seconds: float) -> asyncio.Timeout:
        """Return a timeout to enter at once. Call `stop` as soon as it has been left."""
        self._due_at = now() + seconds
        if not self._timer.pending or self._due_at < self._checks_at:
            self._check_when_due()
        self._timeout = asyncio.Timeout(None)
        return self._timeout

    def stop(self) -> None:
        """Note that the work has ended, in time or not."""
        self._timeout = None

    def _check_when_due(self) -> None:
        self._checks_at = self._due_at
        self._timer.start(self._due_at)

    def _check(self) -> None:
        if self._timeout is None:
            return
        if self._checks_at < self._due_at:
            self._check_when_due()
        else:
            self._timeout.reschedule(self._due_at)


class Sleeper:
    """A sleep that another task can cut short."""

    def __init__(self) -> None:
        self._woken = asyncio.Event()

    async def until(self, when: float) -> None:
        """Sleep until `when` on the loop's clock, or until woken."""
        self._woken.clear()
        alarm = asyncio.get_running_loop().call_at(when, self.wake)
        try:
            await self._woken.wait()
        finally:
            alarm.cancel()

    def wake(self) -> None:
        """End the current sleep, if there is one."""
        self._woken.set()
