"""Pacing, on the wire and in virtual time."""

import asyncio
from itertools import pairwise

import pytest

from bot.demo.offline.conditions import Fault, Limit
from bot.tasks import now
from bot.transport import pacing
from tests.support import screen
from tests.support.wire import ANN, BOB, count_backward, races_open, stage, steps_by_token, until

UPDATE = 7


async def test_the_agent_is_shown_on_time_without_a_refusal_or_the_bot_token(wire):
    board = await wire.start_race(ANN)
    await asyncio.sleep(7)
    race = [frame for frame in wire.frames[board] if stage(frame.body) == 2]
    for move in range(1, 14):
        shown_at = next(frame.at for frame in race if steps_by_token(frame.body)["🤖"] >= move)
        assert 0 <= shown_at - (race[0].at + 0.35 + 0.47 * (move - 1)) < 0.3
    assert set(wire.counts) == {"answer", "edit"}


async def test_a_tight_limit_in_the_headers_thins_frames_evenly_and_is_never_hit(wire):
    wire.conditions.token_limit = Limit(10, 20)
    board = await wire.start_race(ANN, mode="big maze")
    await asyncio.sleep(12)
    times = [frame.at for frame in wire.frames[board] if stage(frame.body) == 2]
    assert len(times) >= 4
    assert all(1 < later - earlier < 3.5 for earlier, later in pairwise(times))
    await wire.solve(ANN, board)
    await wire.until_saved(board)
    assert wire.counts["status 429"] == 0


async def test_failed_edits_count_against_the_limit_too(wire):
    board = await wire.start_race(ANN)
    wire.conditions.error_rate = 0.5
    await wire.until_saved(board)
    assert wire.counts["status 502"] > 5
    assert wire.counts["status 429"] == 0


async def test_under_a_hidden_limit_each_tap_carries_a_frame_and_the_last_the_result(wire):
    wire.conditions.hidden_limit = Limit(6, 60)
    board = await wire.start_race(ANN, BOB)
    await asyncio.sleep(2)
    anns, bobs = await asyncio.gather(wire.solve(ANN, board), wire.solve(BOB, board, lambda: 0.55))
    assert all(tap.answer_type == UPDATE and tap.handled_in < 0.4 for tap in anns + bobs)
    assert "🥇 🦊 Ann" in screen.text(board.body)
    assert stage(board.body) == 4
    assert wire.counts["status 429"] == 1
    assert count_backward(wire.frames[board]) == 0


async def test_a_hidden_limit_is_learnt_once_and_remembered_across_rematches(wire):
    wire.conditions.hidden_limit = Limit(30, 60)
    end = now() + 300
    while now() < end:
        board = await wire.start_race(ANN)
        await wire.solve(ANN, board, lambda: 0.85)
        await wire.until_saved(board, within=1)
    assert 1 <= wire.counts["status 429"] <= 2


async def test_the_clock_waits_for_a_maze_that_a_limit_holds_back_until_a_tap_fetches_it(wire):
    wire.conditions.hidden_limit = Limit(0, 60)
    board = await wire.slash(ANN, difficulty="hard")
    await wire.press(BOB, board, "Join")
    await wire.press(ANN, board, "Start")
    await asyncio.sleep(30)
    assert not screen.is_racing(board.body)
    await wire.press(BOB, board, "Join")
    assert steps_by_token(board.body) == {"🦊": 0, "🐸": 0, "🤖": 0}
    await wire.confirm(BOB, board, "Leave")
    await wire.solve(ANN, board)
    assert "🦊 Ann wins" in screen.text(board.body)


async def test_under_a_hidden_limit_stop_carries_the_stored_result(wire):
    wire.conditions.hidden_limit = Limit(6, 60)
    board = await wire.start_race(ANN)
    await asyncio.sleep(3)
    await wire.confirm(ANN, board, "Stop")
    assert stage(board.body) == 4


@pytest.mark.parametrize("scope", ["global", "edge"])
async def test_a_limit_on_the_whole_bot_holds_back_every_channel_and_then_none(wire, scope):
    boards = await asyncio.gather(wire.start_race(ANN), wire.start_race(BOB, channel=2))
    wire.conditions.faults.append(Fault("edit", status=429, scope=scope, retry_after=4))
    await until(lambda: wire.counts["status 429"])
    await asyncio.sleep(0.2)
    edits = wire.counts["edit"]
    assert (await wire.press(BOB, boards[1], "up")).answer_type == UPDATE
    await asyncio.sleep(3)
    assert wire.counts["edit"] == edits
    await asyncio.sleep(2)
    assert all(now() - wire.frames[board][-1].at < 0.7 for board in boards)


async def test_while_answers_are_blocked_nothing_is_sent_or_obeyed(wire):
    wire.conditions.faults.append(Fault("answer", status=429, scope="edge", retry_after=30))
    await wire.slash(ANN, "help")
    async with asyncio.TaskGroup() as group:
        group.create_task(wire.slash(ANN))
        await asyncio.sleep(0.5)
        assert not races_open()
    assert wire.counts["answer"] == 1
    await asyncio.sleep(30)
    assert await wire.slash(ANN)


@pytest.mark.parametrize(("scope", "stops"), [("user", True), ("shared", False)])
async def test_edits_stop_well_short_of_the_limit_on_invalid_requests(wire, monkeypatch, scope, stops):
    monkeypatch.setattr(pacing, "INVALID_BEFORE_EDITS_STOP", 3)
    board = await wire.start_race(ANN)
    wire.conditions.faults.append(Fault("edit", times=4, status=429, scope=scope, retry_after=0.1))
    await asyncio.sleep(12)
    assert wire.counts["status 429"] == (3 if stops else 4)
    assert (await wire.press(ANN, board, "up")).answer_type == UPDATE
