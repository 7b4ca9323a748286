"""Process-wide speed-ups: a calmer garbage collector, and uvloop, which saves about 5% of the CPU."""

import asyncio
import gc
import sys
from collections.abc import Coroutine
from typing import Any


def run_tuned(main: Coroutine[Any, Any, None]) -> None:
    # Requests in flight outlive the default young generation, and so set off endless full collections.
    gc.freeze()
    # A race leaves no cycles, so passes are rare. The older generations must not wait for ten of them each,
    # or what cups and libraries leave would pile up for months.
    gc.set_threshold(20_000, 1, 1)
    # SQLite's thread needs the interpreter's lock back after every row, and a busy loop keeps it this long.
    sys.setswitchinterval(0.0005)
    if sys.platform == "win32":
        asyncio.run(main)
    else:
        import uvloop

        uvloop.run(main)
