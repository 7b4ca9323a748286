"""The watchdog, whose one timer serves many pieces of work."""

import asyncio

import pytest

from bot.tasks import Tasks, Watchdog, now

pytestmark = pytest.mark.virtual_time


async def timed_out_after(watchdog, allowed_s, takes_s):
    began = now()
    try:
        async with watchdog.start(allowed_s):
            await asyncio.sleep(takes_s)
    except TimeoutError:
        return now() - began
    finally:
        watchdog.stop()
    return None


@pytest.mark.parametrize(("first_s", "pause_s", "second_s"), [(2, 0, 2), (2, 5, 2), (8, 0, 2), (2, 0, 8)])
async def test_each_piece_of_work_gets_its_own_time(first_s, pause_s, second_s):
    errors = []
    watchdog = Watchdog(Tasks(on_error=errors.append))
    assert await timed_out_after(watchdog, first_s, takes_s=1) is None
    await asyncio.sleep(pause_s)
    assert await timed_out_after(watchdog, second_s, takes_s=60) == pytest.approx(second_s, abs=0.01)
    assert await timed_out_after(watchdog, second_s, takes_s=1) is None
    assert not errors
