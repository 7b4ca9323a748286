"""Stop spares nobody's own defeat, and takes nobody else's result."""

import asyncio

import pytest

from tests.support import screen
from tests.support.people import MODERATOR, answer, told
from tests.support.wire import ANN, BOB, until, until_quiet


@pytest.mark.parametrize("button", ["Leave", "Stop"])
async def test_giving_up_against_the_rival_costs_a_level_with_either_button(wire, button):
    board = await wire.start_race(ANN, difficulty="rival")
    await wire.press(ANN, board, button)
    assert "It counts as a loss." in screen.text(board.body)
    await asyncio.sleep(1)
    await wire.press(ANN, board, button)
    assert "🦊 moves down to level 2" in await wire.until_saved(board)
    assert "Level 2" in await told(wire, ANN, "race", difficulty="rival")


async def test_a_moderator_who_stops_their_own_race_comes_last(wire):
    board = await wire.start_race(ANN, MODERATOR)
    await wire.confirm(MODERATOR, board, "Stop")
    assert "Mo · stopped · ▼" in await wire.until_saved(board)


@pytest.mark.parametrize("host_is_home", [False, True])
async def test_a_host_cannot_stop_someone_who_has_set_off(wire, host_is_home):
    board = await wire.start_race(ANN, BOB, difficulty="easy")
    first, *rest = screen.solution(board.body)
    if host_is_home:
        await wire.solve(ANN, board, lambda: 0.3)
    await wire.press(BOB, board, first)
    assert "stopping would take their results" in await answer(wire, ANN, board, "Stop")
    await wire.confirm(ANN, board, "Stop")
    for arrow in rest:
        await wire.press(BOB, board, arrow)
    assert f"{'🥈' if host_is_home else '🥇'} 🐸 Bob" in await wire.until_saved(board)


async def test_a_moderator_who_is_not_racing_can_stop_anyone(wire):
    board = await wire.start_race(ANN, BOB)
    await wire.press(BOB, board, screen.solution(board.body)[0])
    await wire.confirm(MODERATOR, board, "Stop")
    assert "Stopped by a moderator" in await wire.until_saved(board)


@pytest.mark.parametrize(
    ("stopper", "title"), [(ANN, "🏆 🐸 Bob wins the series!"), (MODERATOR, "The series ended early")]
)
async def test_a_host_who_stops_a_series_while_behind_concedes_it(wire, stopper, title):
    board = await wire.start_race(ANN, BOB, rounds=3, difficulty="easy")
    await asyncio.gather(wire.solve(BOB, board, lambda: 0.3), wire.solve(ANN, board))
    await until(lambda: "Round 2 of 3" in screen.text(board.body))
    await wire.confirm(stopper, board, "Stop")
    await until_quiet()
    assert screen.text(board.body).startswith(title)


@pytest.mark.parametrize("moment", ["Round 2 of 3", "Ends"])
@pytest.mark.parametrize(
    ("gap", "title"), [(0.6, "🏆 🦊 Ann wins the series!"), (0.25, "The series ended early")]
)
async def test_a_moderator_who_races_in_a_series_stops_it_as_its_host_would(wire, moment, gap, title):
    board = await wire.start_race(ANN, MODERATOR, rounds=3, difficulty="easy")
    await asyncio.gather(wire.solve(ANN, board, lambda: 0.4), wire.solve(MODERATOR, board, lambda: gap))
    await until(lambda: "Round 2 of 3" in screen.text(board.body))
    await until(lambda: moment in screen.text(board.body))
    await wire.confirm(MODERATOR, board, "Stop")
    await until_quiet()
    assert screen.text(board.body).startswith(title)
