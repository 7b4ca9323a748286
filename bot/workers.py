"""A second process for heavy work. In a thread it would share the interpreter's lock with every race.

`multiprocessing` would import the whole bot again in each worker, and keep a third process for good.
"""

import asyncio
import logging
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar, TypeVarTuple

log = logging.getLogger(__name__)

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

DEADLINE_S = 30.0
"""From a job's own start. The slowest takes under 2 s, but a small host may have a tenth of a core."""
IDLE_S = 30.0
RUSH_JOBS = 4
"""So many in hand are worth the start and the memory of a second process."""


class WorkerFailed(Exception):
    """A job outlasted its deadline, or its process died twice. The next job gets a new process."""


class Worker:
    """Does one job at a time. Its process starts for a job, and ends when none has come for a while.

    In a rush it shares the jobs with its `relief`, if it has one.
    """

    def __init__(self, relief: "Worker | None" = None) -> None:
        self._relief = relief
        self._thread = ThreadPoolExecutor(1)
        self._process: _Process | None = None
        self._starting = threading.Lock()
        self._closed = False
        self._waiting = 0
        self._retirement: asyncio.TimerHandle | None = None

    async def run(self, job: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        """Raises what the job raises, or WorkerFailed."""
        if self._relief and self._waiting >= max(RUSH_JOBS, self._relief._waiting + 1):
            return await self._relief.run(job, *arguments)
        loop = asyncio.get_running_loop()
        self._cancel_retirement()
        self._waiting += 1
        try:
            return await loop.run_in_executor(self._thread, self._do, job, arguments)
        finally:
            self._waiting -= 1
            if not self._waiting and not self._closed:
                self._retirement = loop.call_later(IDLE_S, self._thread.submit, self._end_process)

    def close(self) -> None:
        """Waits for nothing: the jobs that are left are cancelled."""
        if self._relief:
            self._relief.close()
        self._cancel_retirement()
        with self._starting:
            if self._closed:
                return
            self._closed = True
            if process := self._process:
                process.kill()
        self._thread.submit(self._end_process)
        self._thread.shutdown(wait=False)

    def _cancel_retirement(self) -> None:
        if self._retirement:
            self._retirement.cancel()

    # The rest runs in the thread.

    def _do(self, job: Callable[..., Result], arguments: tuple[Any, ...]) -> Result:
        request = pickle.dumps((job, arguments))
        for _ in range(2):  # it may have been killed while it was idle
            process = self._running_process()
            if answer := process.ask(request):
                result: Result | Exception = pickle.loads(answer)
                if isinstance(result, Exception):
                    raise result
                return result
            self._end_process()
            if process.overdue:
                log.warning("A worker did not finish %s within %g s, and was ended", job.__name__, DEADLINE_S)
                raise WorkerFailed(f"{job.__name__} took too long")
        log.warning("Two workers died in %s; the machine may be short of memory", job.__name__)
        raise WorkerFailed(f"{job.__name__} lost its process twice")

    def _running_process(self) -> "_Process":
        with self._starting:
            if self._closed:
                raise CancelledError
            self._process = self._process or _Process()
            return self._process

    def _end_process(self) -> None:
        if self._process:
            self._process.end()
            self._process = None


class _Process:
    def __init__(self) -> None:
        self.overdue = False
        self._child = subprocess.Popen(
            [sys.executable, "-S", "-P", "-m", "bot.worker_process", str(2 * DEADLINE_S)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},  # so it needs no `site`
        )
        self.kill = self._child.kill

    def ask(self, request: bytes) -> bytes | None:
        """None if the process is gone."""
        requests, answers = self._child.stdin, self._child.stdout
        assert requests
        assert answers
        self.overdue = False
        deadline = threading.Timer(DEADLINE_S, self._give_up)
        deadline.start()
        try:
            pickle.dump(request, requests)
            requests.flush()
            answer: bytes = pickle.load(answers)
            return answer
        except (OSError, EOFError, pickle.UnpicklingError):
            return None
        finally:
            deadline.cancel()

    def end(self) -> None:
        with suppress(OSError), self._child:  # closing a pipe fails if a request is stuck in it
            self.kill()

    def _give_up(self) -> None:
        self.overdue = True
        self.kill()
