"""The garbage collector's timetable."""

import asyncio
import gc
import weakref

import pytest

from bot.hosting.tuning import COLLECT_EVERY_S, collecting_by_the_clock


class Loop:
    def __init__(self):
        self.itself = self


@pytest.mark.virtual_time
async def test_a_cycle_is_freed_in_time_although_nothing_else_starts_the_collector():
    is_alive = []

    async def main():
        for _ in range(2):
            cycle = weakref.ref(Loop())
            is_alive.append(cycle() is not None)
            await asyncio.sleep(COLLECT_EVERY_S + 1)
            is_alive.append(cycle() is not None)

    gc.disable()
    try:
        await collecting_by_the_clock(main())
    finally:
        gc.enable()
    assert is_alive == [True, False, True, False]
