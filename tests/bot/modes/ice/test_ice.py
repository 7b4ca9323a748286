"""`/race mode:ice`."""

import asyncio
import io
import re

import pytest
from PIL import Image

from bot.views.words import TOKENS
from game.modes import prepare_race
from tests.support import screen
from tests.support.challenges import begin, run
from tests.support.cups import play_round, private_answer, shows, start_cup
from tests.support.text_reader import switch_on
from tests.support.wire import ANN, BOB, CAT, until_quiet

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


async def race_alone(sim, **options):
    board = await sim.start_race(sim.ann, mode="ice", **options)
    await sim.wait(1)
    await sim.solve(sim.ann, await sim.press(sim.ann, board, "Open my board"))
    await sim.wait(5)
    return board


async def own_boards(wire, board, *people):
    """Each person's board, once its rink shows."""
    await shows(board, "Ends")
    return [await private_answer(wire, who, board, "board") for who in people]


def animals_on_rinks(frames):
    rows = [row for shown in frames for row in screen.text(shown.body).splitlines() if "🟦" in row]
    return set("".join(rows)) & set(TOKENS)


@pytest.mark.real_workers
async def test_a_race_through_to_its_details_replay_and_leaderboard(sim, small_rink):
    board = await sim.slash(sim.ann, "race", mode="ice")
    assert "Each tap slides" in board.text
    anns = await sim.press(sim.ann, board, "My board")
    bobs = await sim.press(sim.bob, board, "Join")
    await sim.press(sim.ann, board, "Start")
    await sim.wait(1)
    assert screen.tiles(board.now) == ["🟦" * 9] * 9  # as large as a generated rink
    await sim.wait(4.001)
    await sim.press(sim.ann, anns, "right")
    assert screen.tiles(anns.now) == ["⬜⬜⬜🦊🪨", "🟦🟦🟦🟦🟦", "🪨🟦🟦💰🟦", "🟦🪨🟦🟦🟦"]
    await sim.press(sim.bob, bobs, "down")
    assert screen.tiles(bobs.now)[:2] == ["⬜🟦🟦🟦🪨", "🐸🟦🟦🟦🟦"]
    assert screen.tiles(board.now)[:2] == ["🚩🟦🟦🟦🪨", "🟦🟦🟦🟦🟦"]
    await sim.press(sim.ann, anns, "down")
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
    anns = await sim.press(sim.ann, board, "Open my board")
    bobs = await sim.press(sim.bob, board, "Open my board")
    await sim.press(sim.ann, anns, "right")
    await sim.press(sim.bob, bobs, "down")
    await sim.press(sim.bob, bobs, "down")  # against a rock
    await sim.wait(1)
    assert "🦊 Ann · 1 slide\n🐸 Bob · 1 slide\n🤖 0 slides · thinking" in board.text
    assert "\nGo!\n" in board.text


async def test_step_controls_change_nothing(sim, small_rink):
    board = await race_alone(sim, controls="step")
    assert await sim.database.fetch("SELECT controls, layout FROM races") == [("run", RINK.strip())]
    assert "Ann wins" in board.text


async def test_beating_the_rival_raises_only_the_level_on_ice(sim):
    board = await race_alone(sim, difficulty="rival")
    assert "moves up to level 8" in board.text
    assert "Maze · Level 5" in (await sim.slash(sim.ann, "race", difficulty="rival")).text


async def test_a_series_has_a_new_rink_each_round(wire):
    board = await wire.slash(ANN, mode="ice", rounds=2)
    await wire.press(BOB, board, "Join")
    anns, bobs = await own_boards(wire, board, ANN, BOB)
    for _ in range(2):
        await shows(anns, "Go!")
        await shows(bobs, "Go!")
        await asyncio.gather(wire.solve(ANN, anns, lambda: 0.3), wire.solve(BOB, bobs))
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
    anns, bobs = await own_boards(wire, board, ANN, BOB)
    await asyncio.gather(wire.solve(BOB, bobs, lambda: 0.3), wire.solve(ANN, anns))
    await shows(board, "Bob wins the cup!")
    assert not animals_on_rinks(wire.frames[board])


async def test_nobody_is_shown_a_slide_of_a_friend_or_of_the_agent(wire):
    await switch_on(wire, CAT)
    board = await wire.slash(ANN, mode="ice", difficulty="hard")
    for who in BOB, CAT:
        await wire.press(who, board, "Join")
    anns, bobs, cats = await own_boards(wire, board, ANN, BOB, CAT)
    await wire.solve(ANN, anns)
    while "🤖 Agent · 🥈" not in screen.text(board.body):
        await wire.press(CAT, cats, "Look again")
        await asyncio.sleep(0.4)
    assert animals_on_rinks(wire.frames[board]) == set()
    assert animals_on_rinks(wire.frames[anns]) == {"🦊"}
    assert animals_on_rinks(wire.frames[bobs]) == {"🐸"}
    assert "You made it" in screen.text(anns.body)
    for message in board, anns, bobs, cats:
        for shown in wire.frames[message]:
            assert not re.search("heading|wandering|route|to go", screen.text(shown.body))
            assert message is anns or "⬜" not in screen.text(shown.body)


async def test_a_challenges_ghost_shows_its_route_only_to_someone_who_has_finished(wire):
    card = await wire.slash(ANN, "challenge", mode="ice")
    anns = await run(wire, ANN, card, 0.5)
    assert screen.button(anns.body, "Replay")
    bobs = await begin(wire, BOB, card)
    await shows(bobs, "👻 is home")
    assert animals_on_rinks(wire.frames[bobs]) == {"🦊"}
    await wire.confirm(BOB, bobs, "Leave")
    await until_quiet()
    assert "You did not finish" in screen.text(bobs.body)
    assert not screen.button(bobs.body, "Replay")
