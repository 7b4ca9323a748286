import asyncio

import pytest

from bot.demo.crowd import Crowd
from bot.demo.route_finders import across_ice
from tests.support import screen
from tests.support.cups import shows
from tests.support.wire import ANN


@pytest.fixture
async def crowd(wire):
    crowd = Crowd(wire.discord)
    yield crowd
    crowd.send_home()


@pytest.mark.parametrize(("mode", "pauses_a_tap"), [("maze", 1), ("big maze", 1), ("ice", 3)])
async def test_simulated_entrants_play_a_whole_cup_even_if_its_message_moves(wire, crowd, mode, pauses_a_tap):
    board = await wire.slash(ANN, "cup", rounds=2, mode=mode)
    await wire.press(ANN, board, "Leave")
    crowd.add(2)
    await shows(board, "Simulated 2")
    await wire.press(ANN, board, "Start")
    await shows(board, "Round 1 is over")
    assert crowd.lobby is None
    board = await wire.slash(ANN, "cup")
    await shows(board, "wins the cup", within=240)
    seconds_per_tap = await wire.database.fetch(
        "SELECT time_ms / 1000.0 / taps FROM results WHERE user_id > 0"
    )
    assert len(seconds_per_tap) == 6
    assert all(0.5 < pace / pauses_a_tap < 1.8 for (pace,) in seconds_per_tap)

    next_cup = await wire.slash(ANN, "cup")
    crowd.add(1)
    await shows(next_cup, "Entered · 2 of 200\nSimulated 1, Ann")


async def test_they_stay_out_of_a_mode_that_they_cannot_play(wire, crowd):
    board = await wire.slash(ANN, "cup", mode="cave")
    assert "cannot play this mode" in crowd.obstacle
    crowd.add()
    await asyncio.sleep(10)
    assert "Entered · 1 of" in screen.text(board.body)


def test_they_find_the_start_of_a_rink_after_someone_has_left_it():
    standings = "🦊 Ann · 1 slide\n🐸 Simulated 1 · 0 slides"
    route = across_ice([standings, "🐸⬜🦊🪨\n🟦🟦🟦🟦\n🪨🟦💰🟦"])
    assert route == ["wait"] * 4 + ["right", "down"]
