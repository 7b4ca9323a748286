"""A cup through crashes, on both databases."""

from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.features.cup.formats import CUP_FINAL
from bot.features.cup.message import REDRAW_EVERY_S
from bot.racing.session import COUNTDOWN_S
from bot.storage.backup import back_up
from game.cup import BREAK_S
from tests.support import screen
from tests.support.simulated import Posted

pytestmark = pytest.mark.both_databases


class FollowUp(Posted):
    def __init__(self, interaction):
        self._interaction = interaction

    @property
    def result(self):
        return SimpleNamespace(response=self._interaction.followups[0])


async def ask(sim, who, message, button):
    """The private message that a press brings, as its answer or as a follow-up."""
    answer = await sim.press(who, message, button)
    return FollowUp(answer.result) if any(one.ephemeral for one in answer.result.followups) else answer


async def play_run(sim, who, message, after=1):
    """Returns the course."""
    own = await ask(sim, who, message, "Play")
    course = screen.maze(own.now)
    await sim.wait(after)
    await sim.solve(who, own)
    return course


async def start_cup(sim, rounds):
    board = await sim.slash(sim.ann, "cup", rounds=rounds)
    await sim.press(sim.bob, board, "Join")
    await sim.press(sim.ann, board, "Start")
    return board


async def check_in(sim, board):
    await sim.wait(REDRAW_EVERY_S)
    for who in sim.ann, sim.bob:
        await sim.press(who, board, "Check in")
    await sim.wait(CUP_FINAL.lobby_s + COUNTDOWN_S + 0.1)


async def test_a_cup_survives_a_crash_in_the_lobby_in_a_round_and_between_rounds(sim):
    cat, board = sim.member("Cat"), await sim.slash(sim.ann, "cup", rounds=2)
    await sim.press(sim.bob, board, "Join")
    await sim.restart()
    card = await ask(sim, cat, board, "Join")
    await sim.press(sim.ann, board, "Start")

    course = await play_run(sim, sim.ann, board)
    dead = await ask(sim, sim.bob, board, "Play")
    assert screen.maze(dead.now) == course
    await sim.restart()
    await sim.wait(100)
    assert await play_run(sim, cat, card, after=3) == course
    await sim.press(sim.bob, dead, "down")
    assert "interrupted" in dead.text
    assert "waiting for the others" in (await ask(sim, sim.ann, board, "Play")).text
    assert await play_run(sim, sim.bob, dead, after=2) != course

    await sim.restart()
    board = await sim.slash(cat, "cup")
    assert "Round 1 is over" in board.text
    assert "🥇 Ann · **3 points**\n🥈 Bob · **2 points**\n🥉 Cat · **1 point**" in board.text
    await sim.wait(BREAK_S + 1)
    assert await play_run(sim, cat, board) != course


async def test_a_final_is_raced_again_after_a_crash_unless_someone_was_home(sim):
    board = await start_cup(sim, rounds=1)
    for who in sim.ann, sim.bob:
        await play_run(sim, who, board)
    await check_in(sim, board)
    seen = screen.maze(board.now)
    await sim.press(sim.ann, board, screen.solution(board.now)[0])
    await sim.restart()
    await sim.press(sim.ann, board, "down")
    assert "raced again on a new course" in board.text

    await check_in(sim, board)
    assert screen.maze(board.now) != seen
    await sim.solve(sim.bob, board)
    await sim.restart()
    await sim.press(sim.ann, board, "down")
    assert "Bob wins the cup" in board.text
    assert await sim.database.fetch("SELECT user_id FROM cup_wins") == [(sim.bob.id,)]


async def test_a_cup_carries_on_from_a_backup_with_its_void_runs_and_spent_attempts(sim):
    board, cat = await start_cup(sim, rounds=2), sim.member("Cat", manage_guild=True)
    for who in sim.ann, cat:
        await play_run(sim, who, board)
    assert "Race voided" in (await sim.slash(cat, "race-admin void", cup_run_of=sim.ann)).text
    menu = await sim.slash(cat, "privacy")
    for button in "delete", "confirm":
        await sim.press(cat, menu, button)
    await back_up(sim.database, Path("backup.db"))
    sim.database_url = "sqlite:///backup.db"
    await sim.restart()
    assert "had your attempt" in (await ask(sim, cat, board, "Play")).text
    await play_run(sim, sim.bob, board, after=5)
    table = "🥇 Deleted user · **3 points**\n🥈 Bob · **2 points**\n➖ Ann · **0 points**"
    assert table in (await sim.slash(cat, "cup")).text
