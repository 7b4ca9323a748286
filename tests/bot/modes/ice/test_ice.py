"""`/race mode:ice`."""

import asyncio
import io

import pytest
from PIL import Image

from game.modes import prepare_race
from tests.support import screen
from tests.support.cups import play_final, play_round, shows, start_cup
from tests.support.wire import ANN, BOB, until

RINK = """
S...#
.....
#..T.
.#...
"""


@pytest.fixture
def small_rink(monkeypatch):
    async def prepare(_venue, description):
        return prepare_race(description.settings, seed=1, layout=RINK)

    monkeypatch.setattr("bot.racing.race_setup.RaceSetup.prepare", prepare)


@pytest.mark.real_workers
async def test_a_race_through_to_its_details_replay_and_leaderboard(sim, small_rink):
    board = await sim.slash(sim.ann, "race", mode="ice")
    assert "Each tap slides" in board.text
    await sim.press(sim.bob, board, "Join")
    await sim.press(sim.ann, board, "Start")
    await sim.wait(1)
    assert screen.tiles(board.now) == ["🟦" * 9] * 9  # as large as a generated rink
    await sim.wait(4.001)
    await sim.press(sim.ann, board, "right")
    assert screen.tiles(board.now) == ["🐸⬜⬜🦊🪨", "🟦🟦🟦🟦🟦", "🪨🟦🟦💰🟦", "🟦🪨🟦🟦🟦"]
    await sim.press(sim.bob, board, "down")
    assert screen.tiles(board.now)[:2] == ["🤖🟦🟦🦊🪨", "🐸🟦🟦🟦🟦"]
    await sim.press(sim.ann, board, "down")
    await sim.wait(50)
    assert "🥇 🦊 Ann · **2.00 s**" in board.text
    assert "🐸 Bob · 3 slides to go" in board.text
    assert "Best route: ➡️⬇️\n" in board.text

    await sim.restart()
    details = await sim.press(sim.bob, board, "Details")
    assert "2 taps (perfect)" in details.text
    assert screen.tiles(details.now)[:3] == ["🚩⬜⬜⬇️🪨", "🟦🟦🟦⬜🟦", "🪨🟦🟦💰🟦"]
    replay = await sim.press(sim.bob, board, "Replay")
    assert Image.open(io.BytesIO(await replay.attachment())).n_frames > 3
    leaderboard = await sim.slash(sim.bob, "leaderboard")
    assert all(part in leaderboard.text for part in ("Ice · Medium", "Ann", "2.00 s"))


async def test_the_board_does_not_tell_a_good_slide_from_a_bad_one(sim, small_rink):
    board = await sim.start_race(sim.ann, sim.bob, mode="ice")
    await sim.press(sim.ann, board, "right")
    await sim.press(sim.bob, board, "down")
    await sim.press(sim.bob, board, "down")  # against a rock
    assert "🦊 Ann · 1 slide\n🐸 Bob · 1 slide\n🤖 0 slides · thinking" in board.text
    assert "\nGo!\n" in board.text


async def test_step_controls_change_nothing(sim, small_rink):
    board = await sim.start_race(sim.ann, mode="ice", controls="step")
    await sim.solve(sim.ann, board)
    await sim.wait(5)
    assert await sim.database.fetch("SELECT controls, layout FROM races") == [("run", RINK.strip())]
    assert "Ann wins" in board.text


async def test_beating_the_rival_raises_only_the_level_on_ice(sim):
    board = await sim.play(sim.ann, mode="ice", difficulty="rival")
    assert "moves up to level 8" in board.text
    assert "Maze · Level 5" in (await sim.slash(sim.ann, "race", difficulty="rival")).text


async def test_a_series_has_a_new_rink_each_round(wire):
    board = await wire.start_race(ANN, BOB, mode="ice", rounds=2)
    for _ in range(2):
        await until(lambda: screen.is_racing(board.body))
        await asyncio.gather(wire.solve(ANN, board, lambda: 0.3), wire.solve(BOB, board))
        await shows(board, "Best route: ", within=2)
    await shows(board, "Ann wins the series")
    assert await wire.database.fetch("SELECT COUNT(DISTINCT layout), MIN(mode) FROM races") == [(2, "ice")]


async def test_a_cup_keeps_a_rounds_route_secret(wire):
    board = await start_cup(wire, ANN, BOB, mode="ice", rounds=1)
    anns, bobs = await play_round(wire, board, ANN, BOB)
    assert screen.rink(wire.frames[anns][0].body) == screen.rink(wire.frames[bobs][0].body)
    await shows(board, "Check in")
    assert "taps (perfect)" in screen.text(anns.body)
    assert not any("route" in screen.text(shown.body) for shown in wire.frames[anns] + wire.frames[board])
    for who in ANN, BOB:
        await wire.press(who, board, "Check in")
    await play_final(wire, board, BOB, ANN)
    assert "Bob wins the cup!" in screen.text(board.body)
