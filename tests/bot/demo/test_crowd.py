import asyncio

import pytest

from bot.demo.crowd import Crowd
from bot.demo.entrants import simulated_person
from bot.demo.reading import names
from bot.demo.route_finders import across_ice
from tests.support import screen
from tests.support.cups import shows
from tests.support.wire import ANN, until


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


@pytest.mark.parametrize(("language", "mode"), [("fr", "maze"), ("de", "ice")])
async def test_they_play_a_cup_in_another_language(wire, crowd, language, mode):
    await wire.discord.servers.set_locale(wire.discord.world.channels[0].guild_id, language)
    wire.discord.world.locales[ANN.id] = language
    board = await wire.slash(ANN, "cup", rounds=1, mode=mode)
    assert "Join" not in str(board.body["components"])
    assert not crowd.obstacle
    await wire.press(ANN, board, "leave")
    crowd.add(2)
    await shows(board, "Simulated 2")
    await wire.press(ANN, board, "start")
    await until(lambda: "replay:" in str(board.body["components"]), within=240, poll=0.2)
    assert await wire.database.fetch("SELECT COUNT(time_ms) FROM results WHERE user_id > 0") == [(4,)]


async def test_an_entrant_knows_their_name_when_a_board_has_shortened_it(wire):
    board = await wire.slash(simulated_person(102))
    assert "Simulated 102" not in screen.text(board.body)
    assert [number for number in (10, 102, 103) if names(board, simulated_person(number))] == [102]


async def test_they_stay_out_of_a_mode_that_they_cannot_play(wire, crowd):
    board = await wire.slash(ANN, "cup", mode="cave")
    assert "cannot play this mode" in crowd.obstacle
    crowd.add()
    await asyncio.sleep(10)
    assert "Entered · 1 of" in screen.text(board.body)


def test_they_find_their_way_across_a_rink_from_where_their_animal_is():
    route = across_ice(["🐸🟦🟦🪨\n🟦🟦🟦🟦\n🪨🟦💰🟦"])
    assert route == ["wait"] * 4 + ["right", "down"]
