"""A second process for heavy work. In a thread it would share the interpreter's lock with every race."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import TypeVar, TypeVarTuple

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")


class Worker:
    """Starts at its first job, so a bot that never needs it never pays for it."""

    def __init__(self) -> None:
        self._pool = _new_pool()

    async def run(self, job: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        loop, pool = asyncio.get_running_loop(), self._pool
        try:
            return await loop.run_in_executor(pool, job, *arguments)
        except BrokenExecutor:  # the process was killed
            if self._pool is pool:
                self._pool = _new_pool()
            return await loop.run_in_executor(self._pool, job, *arguments)

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)


def _new_pool() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), initializer=_live_as_long_as_the_bot)


def _live_as_long_as_the_bot() -> None:
    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole process group
    threading.Thread(target=exit_with_parent, daemon=True).start()
