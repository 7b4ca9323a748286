"""Handicap races and the rival, as they are played."""

import asyncio
import math
import re

import pytest

from tests.support import screen
from tests.support.wire import ANN, BOB


@pytest.mark.both_databases
async def test_the_quicker_racer_waits_openly_and_nothing_is_rated(sim):
    await sim.play(sim.ann, sim.bob, after=5)
    boards = [(await sim.slash(sim.ann, "leaderboard", **one)).text for one in ({}, {"board": "rating"})]
    board = await sim.slash(sim.ann, "race")
    await sim.press(sim.bob, board, "Join")
    assert not screen.button((await sim.press(sim.bob, board, "More")).now, "Handicap")
    await sim.press(sim.ann, board, "Handicap")
    await sim.press(sim.ann, board, "Start")
    wait = float(re.search(r"Ann · 🚦 waits ([\d.]+) s", board.text)[1])
    assert "Bob · no wait" in board.text
    await sim.wait(3.1)
    await sim.solve(sim.ann, board)
    for left in range(math.ceil(wait - 0.1), 0, -1):
        assert f"Ann · 🚦 go in {left}…" in board.text
        await sim.wait(1)
    assert "Ann · 0%" in board.text
    assert "🟢 Go, 🦊!" in board.text
    await sim.solve(sim.bob, board)
    await sim.solve(sim.ann, board)
    assert "Bob wins!" in board.text
    assert not any(claim in board.text for claim in ("▲", "👑", "📈"))
    assert [
        (await sim.slash(sim.ann, "leaderboard", **one)).text for one in ({}, {"board": "rating"})
    ] == boards
    await sim.restart()
    assert "Handicap" in (await sim.press(sim.ann, board, "Rematch")).text


@pytest.mark.both_databases
async def test_the_rival_follows_the_host_up_and_down(sim):
    board = await sim.start_race(sim.ann, difficulty="rival")
    assert "Level 5" in board.text
    await sim.solve(sim.ann, board)
    assert re.search(r"🦊 beat level 5 by [\d.]+ s.\n🦊 moves up to level 8", board.text)
    await sim.restart()
    board = await sim.press(sim.ann, board, "Next race")
    await sim.wait(3.1)
    assert "Level 8" in board.text
    while "is home" not in board.text:
        await sim.wait(2)
    await sim.solve(sim.ann, board)
    assert re.search(r"🦊 lost to level 8 by [\d.]+ s.\n🦊 moves down", board.text)
    assert "Level 5" in (await sim.slash(sim.bob, "race", difficulty="rival")).text


async def test_each_round_of_a_series_has_the_level_that_the_last_one_earned(sim):
    board = await sim.start_race(sim.ann, difficulty="rival", rounds=2)
    await sim.solve(sim.ann, board)
    assert "🦊 moves up to level 8" in board.text
    await sim.wait(8.1)
    assert screen.is_racing(board.now)
    assert "Level 8 · 2/2" in board.text


async def test_a_new_host_races_the_rival_at_their_own_level(sim):
    await sim.play(sim.ann, difficulty="rival")
    board = await sim.slash(sim.ann, "race", difficulty="rival")
    await sim.press(sim.bob, board, "Join")
    assert "Level 8" in board.text
    await sim.confirm(sim.ann, board, "Leave")
    assert "Level 5" in board.text
    await sim.press(sim.bob, board, "Start")
    await sim.wait(3.1)
    await sim.solve(sim.bob, board)
    assert "🐸 beat level 5" in board.text


@pytest.mark.parametrize("ending", ["stopped", "killed"])
@pytest.mark.parametrize("finished", [False, True])
async def test_an_interrupted_race_says_what_became_of_ratings_and_levels(wire, crash, ending, finished):
    board = await wire.start_race(ANN, BOB, difficulty="rival")
    if finished:
        await wire.solve(ANN, board)
        await asyncio.sleep(1)
    if ending == "stopped":
        await wire.bot.arena.interrupt_all()
    else:
        await crash()
        await wire.press(BOB, board, "up")
    text = screen.text(board.body)
    said = (
        ["▲", "▼", "🦊 moves up to level 8"]
        if finished
        else ["No rating has changed.\nNo level has changed."]
    )
    assert all(part in text for part in said), text
    assert ("has changed" in text) is not finished
