"""Process-wide speed-ups: a calmer garbage collector, and uvloop, which saves about 5% of the CPU."""

import asyncio
import gc
import sys
from collections.abc import Coroutine
from typing import Any

COLLECT_EVERY_S = 30
"""The rating library leaves a few cycles with each race. In a rush they add up to about 2 MB a minute."""
COLLECT_AFTER_OBJECTS = 400_000
"""More than a core's races hold, so that only a flood of garbage brings a pass forward."""


def run_tuned(main: Coroutine[Any, Any, None]) -> None:
    """Run the bot's main coroutine."""
    gc.freeze()
    gc.set_threshold(COLLECT_AFTER_OBJECTS, 0, 0)  # the older generations then wait for no further passes
    # SQLite's thread needs the interpreter's lock back after every row, and a busy loop keeps it this long.
    sys.setswitchinterval(0.0005)
    if sys.platform == "win32":
        asyncio.run(collecting_by_the_clock(main))
    else:
        import uvloop

        uvloop.run(collecting_by_the_clock(main))


async def collecting_by_the_clock(main: Coroutine[Any, Any, None]) -> None:
    """Run `main`, and collect garbage at fixed times meanwhile.

    Left alone, Python collects whenever objects multiply, and so stalls every race just when a rush comes.
    A race's own objects leave no cycles, so there is only what cups and libraries leave.
    """
    collecting = asyncio.create_task(_collect_for_ever())
    try:
        await main
    finally:
        collecting.cancel()


async def _collect_for_ever() -> None:
    while True:
        await asyncio.sleep(COLLECT_EVERY_S)
        gc.collect()
