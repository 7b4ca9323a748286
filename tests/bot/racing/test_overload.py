"""A process that cannot keep up. Its loop is held up in virtual time, so nothing here is timed."""

import asyncio
import math
from contextlib import asynccontextmanager
from itertools import cycle

import pytest

from bot.racing import admission
from bot.tasks import now
from bot.transport.loop_lag import LoopLag
from tests.support import screen
from tests.support.cups import private_answer, start_cup
from tests.support.wire import ANN, BOB, CAT, count_backward, stage, steps_by_token

ACKNOWLEDGE = 6
UPDATE = 7
WINDOWS_TICK_S = 0.0156


@asynccontextmanager
async def overloaded(delay=0.1):
    async def hog():
        while True:
            await asyncio.sleep(0.001)
            asyncio.get_running_loop().selector.clock += delay

    hogging = asyncio.create_task(hog())
    yield
    hogging.cancel()


async def test_the_agents_frames_are_thinned_but_taps_and_the_result_are_not(wire):
    wire.conditions.delay = (0, 0)
    board = await wire.start_race(ANN, mode="big maze")
    async with overloaded():
        await asyncio.sleep(4)
        frames = len(wire.frames[board])
        await asyncio.sleep(7)
        assert 1 <= len(wire.frames[board]) - frames <= 3
        await asyncio.sleep(4)
        taps = await wire.solve(ANN, board, lambda: 0.1)
    await wire.until_saved(board)
    assert all(tap.answer_type == UPDATE for tap in taps[:-1])
    assert (stage(board.body), count_backward(wire.frames[board])) == (4, 0)
    [(steps, time_ms)] = await wire.database.fetch("SELECT steps, time_ms FROM results WHERE seat = 0")
    assert time_ms == 350 + 470 * (steps - 1)


async def test_new_races_are_refused_until_it_has_caught_up_but_a_cup_goes_on(wire):
    wire.conditions.delay = (0, 0)
    cup = await start_cup(wire, BOB, CAT)
    await wire.start_race(ANN, channel=1)
    async with overloaded():
        await asyncio.sleep(6)
        assert "too busy" in screen.text((await wire.slash(BOB)).body)
        assert screen.is_racing((await private_answer(wire, BOB, cup, "Play")).body)
    await asyncio.sleep(3)
    assert not (await wire.slash(BOB)).private


async def test_a_tap_carries_the_agents_move_when_the_process_is_busy(wire):
    async def edits_while_tapping():
        before = wire.counts["edit"]
        for _ in range(40):
            await wire.press(ANN, board, next(arrows))
            await asyncio.sleep(0.05)
        return wire.counts["edit"] - before

    wire.conditions.delay = (0, 0)
    board = await wire.start_race(ANN, mode="big maze")
    arrows = cycle(["up", "left"])
    assert await edits_while_tapping() >= 3
    async with overloaded(0.008):
        await asyncio.sleep(0.3)
        assert await edits_while_tapping() == 0
    assert screen.is_racing(board.body)


async def tap_before_the_agents_move(wire, board, ahead_s, tapped=None):
    """Tap this long before the agent's fifth move. Give the tap, and how late each frame after it came."""
    go = next(frame.at for frame in wire.frames[board] if stage(frame.body) == 2)
    due_at = go + 0.35 + 4 * 0.47
    await asyncio.sleep(due_at - ahead_s - now())
    seen = len(wire.frames[board])
    tap = await wire.press(ANN, tapped or board, screen.solution(board.body)[0])
    await asyncio.sleep(due_at + 0.3 - now())
    shown = [(steps_by_token(frame.body)["🤖"], frame.at - due_at) for frame in wire.frames[board][seen:]]
    return tap, shown


@pytest.mark.parametrize(
    ("busy", "ahead_s", "answered_in_s", "frames"),
    [
        (True, 0.06, 0.06, [(5, 0)]),
        (True, 0.2, 0, [(4, -0.2), (5, 0.1)]),
        (False, 0.06, 0, [(4, -0.06), (5, 0)]),
    ],
)
async def test_only_in_a_busy_process_does_a_tap_wait_for_a_move_that_is_about_to_come(
    wire, monkeypatch, busy, ahead_s, answered_in_s, frames
):
    wire.conditions.delay = (0, 0)
    monkeypatch.setattr(LoopLag, "delay_s", 0.01 if busy else 0)
    board = await wire.start_race(ANN)
    tap, shown = await tap_before_the_agents_move(wire, board, ahead_s)
    assert tap.answer_type == UPDATE
    assert tap.handled_in == pytest.approx(answered_in_s, abs=0.01)
    assert shown == [pytest.approx(frame, abs=0.01) for frame in frames]


@pytest.mark.parametrize(
    ("ahead_s", "frames"),
    [(0.06, [(5, 0)]), (0.2, [(4, -0.2), (5, 0)])],
)
async def test_among_many_races_a_tap_waits_for_the_agents_move_but_the_move_for_no_tap(
    wire, monkeypatch, ahead_s, frames
):
    wire.conditions.delay = (0, 0)
    monkeypatch.setattr("bot.transport.loop_lag.MANY_RACES", 1)
    await wire.slash(BOB, channel=1)
    board = await wire.start_race(ANN)
    _, shown = await tap_before_the_agents_move(wire, board, ahead_s)
    assert shown == [pytest.approx(frame, abs=0.01) for frame in frames]


@pytest.mark.parametrize(("many_races", "answer"), [(0, UPDATE), (1, ACKNOWLEDGE)])
async def test_only_among_many_races_does_a_tap_wait_for_the_frame_in_flight(
    wire, monkeypatch, many_races, answer
):
    wire.conditions.delay = (0.05, 0.05)
    monkeypatch.setattr("bot.transport.loop_lag.MANY_RACES", many_races)
    board = await wire.start_race(ANN)
    tap, _ = await tap_before_the_agents_move(wire, board, 0.02)  # it arrives just after the move has left
    assert tap.answer_type == answer


async def test_a_tap_does_not_wait_while_an_earlier_move_is_unshown(wire, monkeypatch):
    wire.conditions.delay = (0, 0)
    board = await wire.start_race(ANN)
    monkeypatch.setattr(LoopLag, "delay_s", 1)  # the agent's frames are thinned
    tap, _ = await tap_before_the_agents_move(wire, board, 0.06)
    assert tap.handled_in < 0.01


async def test_a_tap_on_a_private_board_does_not_wait_for_the_agent(wire, monkeypatch):
    wire.conditions.delay = (0, 0)
    monkeypatch.setattr(LoopLag, "delay_s", 0.01)
    board = await wire.start_race(ANN)
    own_board = await private_answer(wire, ANN, board, "My board")
    tap, _ = await tap_before_the_agents_move(wire, board, 0.06, own_board)
    assert tap.handled_in < 0.01


async def test_a_lull_in_a_rush_lets_nobody_in(wire, monkeypatch):
    monkeypatch.setattr(admission, "SHUT_PER_RACE_S", 5)  # as if a hundred races were open
    wire.conditions.delay = (0, 0)
    await wire.start_race(ANN)
    async with overloaded():
        await asyncio.sleep(6)
        assert "too busy" in screen.text((await wire.slash(BOB, channel=1)).body)
    await asyncio.sleep(2)
    assert "too busy" in screen.text((await wire.slash(BOB, channel=1)).body)
    await asyncio.sleep(5)
    assert not (await wire.slash(BOB, channel=1)).private


async def test_one_stall_refuses_nobody(wire):
    await wire.start_race(ANN)
    await asyncio.sleep(0.36)
    asyncio.get_running_loop().selector.clock += 1
    assert not (await wire.slash(BOB, channel=1)).private


@pytest.fixture
async def idle_on_windows(monkeypatch):
    """A sleeping process is woken only at a tick of the timer, and uses no CPU."""
    selector = asyncio.get_running_loop().selector
    select = selector.select

    def until_a_tick(timeout=None):
        if timeout:
            timeout = math.ceil((selector.clock + timeout) / WINDOWS_TICK_S) * WINDOWS_TICK_S - selector.clock
        return select(timeout)

    monkeypatch.setattr(selector, "select", until_a_tick)
    monkeypatch.setattr("bot.transport.loop_lag.process_time", lambda: 0.0)


async def test_a_coarse_timer_makes_no_idle_bot_busy(wire, idle_on_windows, monkeypatch):
    monkeypatch.setattr(admission, "MAX_DELAY_UP_TO_RACES", 0.1)  # as if many lobbies were open
    await wire.start_race(ANN)
    loop_lag = LoopLag()
    for _ in range(30):
        assert not loop_lag.busy
        await asyncio.sleep(0.05)
    assert not (await wire.slash(BOB, channel=1)).private


async def test_a_process_that_is_starved_of_cpu_still_refuses_races(wire, idle_on_windows):
    wire.conditions.delay = (0, 0)
    await wire.start_race(ANN)
    async with overloaded():
        await asyncio.sleep(6)
        assert "too busy" in screen.text((await wire.slash(BOB, channel=1)).body)
