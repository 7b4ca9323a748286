"""Handicap races and the rival, as they are played."""

import re

import pytest

from tests.support import screen

pytestmark = pytest.mark.both_databases


async def test_the_quicker_racer_waits_openly_and_nothing_is_rated(sim):
    await sim.play(sim.ann, sim.bob, after=5)
    boards = [(await sim.slash(sim.ann, "leaderboard", **one)).text for one in ({}, {"board": "rating"})]
    board = await sim.slash(sim.ann, "race")
    await sim.press(sim.bob, board, "Join")
    assert "Only the host" in (await sim.press(sim.bob, board, "Handicap")).text
    await sim.press(sim.ann, board, "Handicap")
    await sim.press(sim.ann, board, "No handicap")  # a double tap
    await sim.press(sim.ann, board, "Start")
    wait = float(re.search(r"Ann · 🚦 waits ([\d.]+) s", board.text)[1])
    assert "Bob · no wait" in board.text
    await sim.wait(3.1)
    await sim.solve(sim.ann, board)
    assert "Ann · 🚦 waits" in board.text
    await sim.solve(sim.bob, board)
    await sim.wait(wait)
    assert "Ann · 0%" in board.text
    await sim.solve(sim.ann, board)
    assert "Bob wins!" in board.text
    assert not any(claim in board.text for claim in ("▲", "👑", "📈"))
    assert [
        (await sim.slash(sim.ann, "leaderboard", **one)).text for one in ({}, {"board": "rating"})
    ] == boards
    await sim.restart()
    assert "Handicap" in (await sim.press(sim.ann, board, "Rematch")).text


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
    await sim.wait(8.1)
    assert screen.is_racing(board.now)
    assert "Level 8 · 2/2" in board.text
