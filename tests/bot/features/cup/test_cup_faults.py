"""A cup carries on from what is stored, whatever befalls the bot, its database or its message."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.tasks import now
from game.cup import PLAY_WITHIN_S
from tests.support import screen
from tests.support.cups import (
    check_in,
    play_final,
    play_round,
    play_run,
    press_play,
    private_answer,
    public_messages,
    shows,
    start_cup,
    start_final,
)
from tests.support.wire import ANN, BOB, CAT, bot_on_the_wire, quickly, until


def course(wire, own):
    """The maze of the latest run on a message."""
    racing = [frame for frame in wire.frames[own] if screen.is_racing(frame.body)]
    return screen.maze(racing[-1].body)


async def test_a_private_tap_after_a_crash_posts_the_cup_again_and_the_old_message_says_so(wire, crash):
    left = await start_cup(wire, ANN, BOB)
    dead = await private_answer(wire, BOB, left, "Play")
    await crash()
    await wire.press(BOB, dead, "down")
    await asyncio.sleep(1)
    await play_run(wire, ANN, left)
    assert "has moved" in screen.text(left.body)
    await shows(public_messages(wire)[1], "1 of 2 done", within=4)


async def test_a_round_survives_kill_9(offline, database_url):
    async with offline.bot_process(database_url, "run") as bot:
        await until(lambda: offline.discord.gateway.shards)
        board = await start_cup(offline, ANN, BOB)
        dead = await private_answer(offline, BOB, board, "Play")
        anns = await play_run(offline, ANN, board, gap=quickly())
        await until(lambda: screen.button(anns.body, "Refresh") and "⏳" not in screen.text(anns.body))
        bot.kill()
    await until(lambda: not offline.discord.gateway.shards)

    async with offline.bot_process(database_url, "run"):
        await until(lambda: offline.discord.gateway.shards)
        again = await private_answer(offline, BOB, board, "Play")
        assert course(offline, again) != course(offline, dead)
        await shows(board, "🥇 Ann", within=10)


async def test_a_run_may_finish_while_the_bot_is_stopping(wire, crash):
    board = await start_cup(wire, ANN, BOB, CAT)
    anns, bobs = [await private_answer(wire, who, board, "Play") for who in (ANN, BOB)]
    stopping = asyncio.create_task(wire.bot.arena.wind_down(grace=20))
    await shows(board, "Paused", within=2)
    assert "about to restart" in screen.text((await private_answer(wire, CAT, board, "Play")).body)
    await wire.solve(ANN, anns)
    await stopping
    await wire.bot.arena.interrupt_all()
    assert "interrupted" in screen.text(bobs.body)
    await crash()
    again = await press_play(wire, BOB, bobs)
    await asyncio.sleep(1)
    assert "1 of 3 done · 1 racing" in screen.text(public_messages(wire)[-1].body)
    assert course(wire, await play_run(wire, CAT, board)) == course(wire, anns) != course(wire, again)


async def test_a_run_that_an_outage_cut_short_can_be_played_again(wire):
    board = await start_cup(wire, ANN, BOB)
    await play_run(wire, ANN, board)
    own = await private_answer(wire, BOB, board, "Play")
    wire.bot.arena.note_outage(lambda _place: True)
    await shows(own, "interrupted")
    await asyncio.sleep(20)
    await play_run(wire, BOB, own)
    await shows(board, "Round 1 is over")
    assert "Bob · **" in screen.text(board.body)


@pytest.fixture
def short_lock_wait(monkeypatch):
    monkeypatch.setattr("bot.storage.sqlite.BUSY_TIMEOUT_S", 0.01)


async def test_a_locked_database_costs_nobody_their_round(short_lock_wait, wire):
    board = await start_cup(wire, ANN, BOB)
    past_the_first_window = now() + PLAY_WITHIN_S + 5
    await asyncio.sleep(20)
    anns = await private_answer(wire, ANN, board, "Play")
    with closing(sqlite3.connect("races.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        await wire.press(BOB, board, "Play")
        await until(lambda: "not answering" in screen.text([*wire.frames][-1].body))
        await wire.solve(ANN, anns)
        await shows(anns, "🏁 **")
    await asyncio.sleep(past_the_first_window - now())
    assert "1 of 2 done" in screen.text(board.body)
    assert course(wire, await play_run(wire, BOB, board)) == course(wire, anns)


@pytest.mark.virtual_time
async def test_a_run_that_the_bot_has_no_room_for_keeps_its_course(database_url):
    async with bot_on_the_wire(database_url, settings={"max_races": 1}) as wire:
        board = await start_cup(wire, ANN, BOB)
        anns = await private_answer(wire, ANN, board, "Play")
        assert "at its limit" in screen.text((await private_answer(wire, BOB, board, "Play")).body)
        await wire.solve(ANN, anns)
        assert course(wire, await play_run(wire, BOB, board)) == course(wire, anns)


async def test_the_command_brings_back_a_message_deleted_in_any_phase(wire):
    async def shown_again(board, text):
        await shows(board, text)
        board.deleted = True
        await asyncio.sleep(2)
        board = await wire.slash(CAT, "cup")
        assert not board.private
        return board

    board = await shown_again(await wire.slash(ANN, "cup", rounds=2), "Entered")
    await wire.press(BOB, board, "Join")
    await wire.press(ANN, board, "Start")
    for before, after in ("Round 1 of", "Round 1 is over"), ("Round 2 of", "Check in"):
        board = await shown_again(board, before)
        await play_round(wire, board, ANN, BOB)
        board = await shown_again(board, after)
    await check_in(wire, board, ANN, BOB)
    board = await shown_again(board, "Ends")
    assert "raced again" in screen.text(board.body)
    await check_in(wire, board, ANN, BOB)
    await play_final(wire, board, BOB, ANN)


async def test_a_final_whose_message_was_deleted_unnoticed_is_raced_again(wire):
    board = await start_cup(wire, ANN, BOB, rounds=1)
    anns, bobs = await play_round(wire, board, ANN, BOB)
    await wire.press(ANN, anns, "Check in")
    await asyncio.sleep(5)
    board.deleted = True
    await wire.press(BOB, bobs, "Check in")
    await asyncio.sleep(3)
    board = await wire.slash(BOB, "cup")
    assert "raced again" in screen.text(board.body)


async def test_a_final_that_is_stopped_by_a_restart_is_raced_again(wire, crash):
    board = await start_final(wire, ANN, BOB)
    await wire.bot.arena.interrupt_all()
    assert "Paused" in screen.text(board.body)
    await crash()
    await check_in(wire, board, ANN, BOB)
    await play_final(wire, board, BOB, ANN)
