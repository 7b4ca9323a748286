"""A hunt's turns, played through the real bot."""

import asyncio
import json
import re
from unittest.mock import AsyncMock, patch

import pytest

from bot.demo.offline.conditions import Fault, Limit
from bot.workers import WorkerFailed
from game.hunt.clock import FIRST_TURN_MS, SHOW_WITHIN_MS, TURN_MS
from game.race import Outcome
from tests.support import screen
from tests.support.cups import private_answer, shows
from tests.support.hunts import (
    FOX,
    FROG,
    arrows,
    best_arrow,
    cell_of,
    hunt_to_the_end,
    pick,
    play_hunt,
    start_hunt,
    stored_hunts,
    turn_of,
)
from tests.support.people import answer
from tests.support.wire import ANN, BOB, CAT, until, until_quiet

TURN_S = TURN_MS / 1000
NO_EDITS = Limit(0, 3600)


async def until_turn(board, turn):
    await until(lambda: turn_of(board.body) == turn)


def appeared_at(wire, board, turn):
    return next(frame.at for frame in wire.frames[board] if turn_of(frame.body) == turn)


async def both_pick(wire, board):
    await pick(wire, ANN, board, FOX)
    await pick(wire, BOB, board, FROG, after=0)


async def test_everyone_moves_at_once_when_the_last_has_picked_and_it_takes_no_edit(wire):
    board = await start_hunt(wire, ANN, BOB)
    await asyncio.sleep(1)
    edits = wire.counts["edit"]
    start = cell_of(board.body, FOX)
    await pick(wire, ANN, board, FOX)
    assert f"✅ {FOX} Ann" in screen.text(board.body)
    assert f"◽ {FROG} Bob" in screen.text(board.body)
    assert cell_of(board.body, FOX) == start
    await pick(wire, BOB, board, FROG)
    assert turn_of(board.body) == 2
    assert cell_of(board.body, FOX) != start
    await asyncio.gather(hunt_to_the_end(wire, ANN, board, FOX), hunt_to_the_end(wire, BOB, board, FROG))
    assert wire.counts["edit"] == edits


async def test_a_turn_ends_after_six_seconds_and_whoever_made_no_pick_stays(wire):
    board = await start_hunt(wire, ANN, BOB)
    await both_pick(wire, board)
    stood = cell_of(board.body, FROG)
    await pick(wire, ANN, board, FOX)
    await until_turn(board, 3)
    assert appeared_at(wire, board, 3) - appeared_at(wire, board, 2) == pytest.approx(TURN_S, abs=0.3)
    assert cell_of(board.body, FROG) == stood
    assert f"{FROG} Turn missed" in screen.text(board.body)


@pytest.mark.parametrize("gap", [0, 0.1, 0.2])
async def test_a_double_tap_does_not_play_in_the_next_turn(wire, gap):
    board = await start_hunt(wire, ANN)
    await pick(wire, ANN, board, FOX)
    assert turn_of(board.body) == 2
    await pick(wire, ANN, board, FOX, after=gap)
    assert turn_of(board.body) == 2
    assert f"{FOX} New turn! Pick again" in screen.text(board.body)
    await pick(wire, ANN, board, FOX)
    assert turn_of(board.body) == 3


async def test_a_tap_on_the_last_turns_board_does_not_play_however_late_it_comes(wire):
    board = await start_hunt(wire, ANN)
    old = board.body
    await pick(wire, ANN, board, FOX)
    await asyncio.sleep(2)
    await wire.press(ANN, board, best_arrow(board.body, FOX), seen=old)
    assert turn_of(board.body) == 2
    assert "New turn! Pick again" in screen.text(board.body)


async def test_a_thumb_that_was_on_its_way_when_time_ran_out_does_not_play(wire):
    board = await start_hunt(wire, ANN)
    await until_turn(board, 2)
    await pick(wire, ANN, board, FOX, after=0.15)
    assert turn_of(board.body) == 2


async def test_the_same_goes_for_a_board_whose_edit_comes_late(wire):
    board = await start_hunt(wire, ANN)
    await asyncio.sleep(1)
    wire.conditions.faults.append(Fault("edit", status=429, retry_after=2))
    await until_turn(board, 2)
    await pick(wire, ANN, board, FOX, after=0.15)
    assert turn_of(board.body) == 2


async def test_two_picks_at_once_take_no_edit_either(wire):
    board = await start_hunt(wire, ANN, BOB)
    await asyncio.sleep(1)
    edits = wire.counts["edit"]
    for turn in range(2, 8):
        await asyncio.gather(pick(wire, ANN, board, FOX), pick(wire, BOB, board, FROG))
        assert turn_of(board.body) == turn
    assert wire.counts["edit"] == edits


async def walk_to_a_wall(wire, board):
    """Gives the arrow that leads into it, in a turn of the usual length."""
    await both_pick(wire, board)
    while not arrows(board.body, FOX, blocked=True):
        await both_pick(wire, board)
    return arrows(board.body, FOX, blocked=True)[0]


async def test_a_pick_into_a_wall_says_so_and_leaves_time_for_another(wire):
    board = await start_hunt(wire, ANN, BOB)
    wall = await walk_to_a_wall(wire, board)
    turn, stood = turn_of(board.body), cell_of(board.body, FOX)
    await pick(wire, BOB, board, FROG, after=TURN_S - 1)
    await wire.press(ANN, board, wall)
    assert f"{FOX} Wall! Pick again" in screen.text(board.body)
    await pick(wire, ANN, board, FOX, after=2)
    assert turn_of(board.body) == turn + 1
    assert cell_of(board.body, FOX) != stood


async def test_a_wall_does_not_take_back_an_earlier_pick(wire):
    board = await start_hunt(wire, ANN, BOB)
    wall = await walk_to_a_wall(wire, board)
    stood = cell_of(board.body, FOX)
    await pick(wire, ANN, board, FOX)
    await wire.press(ANN, board, wall)
    assert "Earlier pick stands" in screen.text(board.body)
    await pick(wire, BOB, board, FROG)
    assert cell_of(board.body, FOX) != stood


async def test_nobody_can_hold_a_turn_by_tapping_a_wall(wire):
    board = await start_hunt(wire, ANN, BOB)
    wall = await walk_to_a_wall(wire, board)
    turn = turn_of(board.body)
    for _ in range(30):
        await asyncio.sleep(1)
        if turn_of(board.body) == turn:
            await wire.press(ANN, board, wall)
    assert appeared_at(wire, board, turn + 1) - appeared_at(wire, board, turn) < 2 * TURN_S + 0.3


async def test_no_screen_and_no_id_depends_on_what_was_picked(wire):
    board = await start_hunt(wire, ANN, BOB)
    own = [await private_answer(wire, who, board, "board") for who in (ANN, BOB)]
    await both_pick(wire, board)
    seen = set()
    choices = arrows(board.body, FOX)
    for arrow in choices:
        await asyncio.sleep(1)
        await wire.press(ANN, board, arrow)
        await asyncio.sleep(0.3)
        seen.add(json.dumps([message.body for message in (board, *own)]))
    assert len(choices) > 1
    assert len(seen) == 1
    assert all(f"✅ {FOX}" in screen.text(message.body) for message in (board, *own))


async def test_someone_who_misses_two_turns_is_not_waited_for_until_they_tap(wire):
    board = await start_hunt(wire, ANN, BOB)
    for turn in 1, 2:
        await pick(wire, ANN, board, FOX)
        assert turn_of(board.body) == turn
        await until_turn(board, turn + 1)
    assert f"💤 {FROG} Bob" in screen.text(board.body)
    old = board.body
    await pick(wire, ANN, board, FOX)
    assert turn_of(board.body) == 4
    await wire.press(BOB, board, "left", seen=old)
    await pick(wire, ANN, board, FOX)
    assert turn_of(board.body) == 4
    assert f"◽ {FROG} Bob" in screen.text(board.body)


async def test_a_latecomer_is_told_to_wait_for_the_rematch_and_changes_nothing(wire):
    board = await start_hunt(wire, ANN)
    assert "Catch the rematch" in await answer(wire, BOB, board, "left")
    assert "Catch the rematch" in await answer(wire, CAT, board, "My board")
    await hunt_to_the_end(wire, ANN, board, FOX)
    assert "Bob" not in await wire.until_saved(board)


async def test_whoever_leaves_is_not_waited_for_comes_last_and_cannot_come_back(wire):
    board = await start_hunt(wire, ANN, BOB)
    await pick(wire, ANN, board, FOX)
    await wire.confirm(BOB, board, "Leave")
    assert turn_of(board.body) == 2
    assert screen.find(board.body, FROG) is None
    assert "You left this race" in await answer(wire, BOB, board, "left")
    await hunt_to_the_end(wire, ANN, board, FOX)
    result = await wire.until_saved(board)
    assert result.index("Agent · ") < result.index(f"➖ {FROG} Bob · left")
    assert re.search(rf"{FOX} Ann · \*\*\d+ gold\*\* · ▲", result)


async def test_a_hunt_ends_when_the_only_person_leaves(wire):
    board = await start_hunt(wire, ANN)
    await wire.confirm(ANN, board, "Leave")
    assert "Agent wins" in await wire.until_saved(board)


async def test_a_host_cannot_stop_a_hunt_that_another_is_playing(wire):
    board = await start_hunt(wire, ANN, BOB)
    await both_pick(wire, board)
    assert "stopping would take their results" in await answer(wire, ANN, board, "Stop")


async def test_the_same_player_does_the_same_at_any_pace(wire, monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda _bits: 11)
    for gap in 0.55, 1.3:
        board = await start_hunt(wire, ANN, difficulty="hard")
        await hunt_to_the_end(wire, ANN, board, FOX, gap)
        await until_quiet()
    quick, slow = await stored_hunts(wire)
    assert "." not in quick.log
    assert quick.log == slow.log
    assert [one.score for one in quick.racers] == [one.score for one in slow.racers]


@pytest.mark.real_workers
async def test_hard_thinks_in_a_worker_and_plays_the_same_if_that_is_late_or_fails(wire, monkeypatch):
    async def late(_worker, job, *arguments):
        await asyncio.sleep(1.3)
        return job(*arguments)

    monkeypatch.setattr("secrets.randbits", lambda _bits: 11)
    with patch("game.hunt.agent.HuntAgent.decide", side_effect=AssertionError("thought in the bot")):
        await play_hunt(wire, ANN, difficulty="hard")
    for run in late, AsyncMock(side_effect=WorkerFailed):
        await until_quiet()
        monkeypatch.setattr("bot.workers.Worker.run", run)
        await play_hunt(wire, ANN, difficulty="hard")
    in_worker, *others = await stored_hunts(wire)
    assert in_worker.outcome is Outcome.COMPLETE
    assert [hunt.log for hunt in others] == [in_worker.log] * 2


@pytest.mark.parametrize("limit", [Limit(30, 60), NO_EDITS], ids=["30 a minute", "none"])
async def test_a_hunt_is_played_to_its_end_when_edits_are_scarce(wire, limit):
    """Cat never picks, so two turns run out."""
    wire.conditions.hidden_limit = limit
    board = await wire.slash(ANN, mode="hunt", difficulty="hard")
    for guest in BOB, CAT:
        await wire.press(guest, board, "Join")
    await wire.press(ANN, board, "Start")
    await asyncio.sleep(4)
    if not turn_of(board.body):
        await wire.press(ANN, board, "Join")
    await asyncio.gather(hunt_to_the_end(wire, ANN, board, FOX), hunt_to_the_end(wire, BOB, board, FROG))
    assert "gold**" in await wire.until_saved(board, within=1)
    [hunt] = await stored_hunts(wire)
    assert {one.name: one.steps for one in hunt.racers} == {"Ann": 20, "Bob": 20, "Cat": 0, "Agent": 20}


async def test_a_turn_that_nobody_can_see_waits_for_the_tap_that_shows_it(wire):
    board = await start_hunt(wire, ANN, BOB)
    await pick(wire, ANN, board, FOX)
    wire.conditions.hidden_limit = NO_EDITS
    await asyncio.sleep(FIRST_TURN_MS / 1000 + 4 * TURN_S)
    assert turn_of(board.body) == 1
    assert "Time up? Tap your arrow again." in screen.text(board.body)
    await wire.press(ANN, board, "left")
    assert turn_of(board.body) == 2
    [ends] = re.findall(r"<t:(\d+):R>", screen.text(board.body))
    assert int(ends) - wire.discord.world.time() == pytest.approx(TURN_S, abs=1)
    await pick(wire, ANN, board, FOX, after=0.1)  # the second of a double tap
    assert f"◽ {FOX}" in screen.text(board.body)
    await pick(wire, ANN, board, FOX, after=TURN_S - 1.5)
    assert turn_of(board.body) == 2
    assert f"✅ {FOX}" in screen.text(board.body)


async def test_a_private_board_that_no_edit_reaches_gets_its_whole_turn(wire):
    board = await start_hunt(wire, ANN, BOB)
    own = await private_answer(wire, ANN, board, "board")
    await pick(wire, ANN, own, FOX)
    wire.conditions.hidden_limit = NO_EDITS
    await pick(wire, BOB, board, FROG)
    await asyncio.sleep(TURN_S - 1)
    assert turn_of(own.body) == 1
    await wire.press(ANN, own, "left")
    await pick(wire, ANN, own, FOX, after=0.1)  # the second of a double tap
    assert f"◽ {FOX}" in screen.text(own.body)
    await pick(wire, ANN, own, FOX, after=4)
    assert turn_of(own.body) == 2
    assert f"✅ {FOX}" in screen.text(own.body)


async def test_a_deserted_hunt_ends_even_with_no_edits_and_a_late_tap_finds_its_result(wire):
    board = await start_hunt(wire, ANN)
    wire.conditions.hidden_limit = NO_EDITS
    await asyncio.sleep(SHOW_WITHIN_MS / 1000 + 22 * TURN_S)
    assert len(await stored_hunts(wire)) == 1
    await until_quiet(within=600)
    await wire.press(ANN, board, "left")
    await shows(board, f"🥈 {FOX} Ann · **0 gold**")
