"""Races while the database is slow, locked or full."""

import asyncio
import sqlite3
from contextlib import closing, contextmanager

import pytest

from bot.demo.offline.conditions import Limit
from bot.racing.recorder import GIVE_UP_AFTER_S
from bot.storage import sqlite
from bot.storage.database_location import locate
from tests.support import screen
from tests.support.cups import private_answer, shows
from tests.support.people import admin, deletion_menu
from tests.support.wire import ANN, BOB, bot_on_the_wire, stage, until


@pytest.fixture(autouse=True)
def no_real_waiting(monkeypatch):
    monkeypatch.setattr(sqlite, "BUSY_TIMEOUT_S", 0)


@contextmanager
def locked(database_url):
    with closing(sqlite3.connect(locate(database_url).path)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


async def test_a_slow_database_delays_no_tap_and_nothing_is_final_until_stored(wire):
    board = await wire.start_race(ANN, BOB)
    async with wire.database.transaction():
        *anns_taps, anns_finish = await wire.solve(ANN, board, lambda: 0.2)
        await asyncio.sleep(0.4)
        assert "Ann · saving…" in screen.text(board.body)
        *bobs_taps, bobs_finish = await wire.solve(BOB, board, lambda: 0.2)
        await asyncio.sleep(5)
        assert "not final yet" in screen.text(board.body)
        assert not any("🥇" in screen.text(frame.body) for frame in wire.frames[board])
    assert all(tap.handled_in < 0.01 for tap in anns_taps + bobs_taps)
    assert anns_finish.handled_in < 0.25
    assert bobs_finish.handled_in < 0.25
    assert "🥇 🦊 Ann" in await wire.until_saved(board)


async def test_with_a_quick_database_each_finish_is_final_in_its_first_frame(wire):
    board = await wire.start_race(ANN, BOB)
    await wire.solve(ANN, board, lambda: 0.3)
    await until(lambda: "Agent · 🥈" in screen.text(board.body), within=20)
    await wire.solve(BOB, board, lambda: 0.3)
    await wire.until_saved(board)
    assert not any("saving" in screen.text(frame.body).lower() for frame in wire.frames[board])


async def test_the_last_tap_of_a_photo_finish_carries_both_results_as_final(wire):
    wire.conditions.delay = (0, 0)
    board = await wire.start_race(ANN, BOB)
    *approach, last = screen.solution(board.body)
    for arrow in approach:
        for who in ANN, BOB:
            await wire.press(who, board, arrow)
    async with wire.database.transaction():  # so that Ann's finish is still being stored when Bob's comes
        await wire.press(ANN, board, last)
        finishing = asyncio.create_task(wire.press(BOB, board, last))
        await asyncio.sleep(0.01)
        wire.conditions.hidden_limit = Limit(0, 60)
    await finishing
    await asyncio.sleep(1)
    assert stage(board.body) == 4


async def test_a_locked_database_is_retried_while_the_channel_is_free(wire, database_url):
    board = await wire.start_race(ANN)
    with locked(database_url):
        await wire.solve(ANN, board)
        await asyncio.sleep(9 * 60)
        assert "Not saved yet" in screen.text(board.body)
        assert not (await wire.slash(BOB)).private
    assert "🦊 Ann wins" in await wire.until_saved(board)
    assert await wire.database.fetch("SELECT COUNT(*) FROM results WHERE name = 'Ann'") == [(1,)]


@pytest.mark.virtual_time
async def test_a_race_counts_against_the_bots_limit_until_it_is_stored(database_url):
    async with bot_on_the_wire(database_url, settings={"max_races": 1}) as wire:
        board = await wire.start_race(ANN)
        with locked(database_url):
            await wire.solve(ANN, board)
            await asyncio.sleep(30)
            assert "at its limit" in screen.text((await wire.slash(BOB)).body)
        await wire.until_saved(board)
        assert not (await wire.slash(BOB)).private


async def test_races_that_wait_for_the_database_are_rated_in_the_order_of_play(wire, database_url):
    with locked(database_url):
        for order in [(ANN, BOB), (BOB, ANN)] * 2:
            board = await wire.start_race(ANN, BOB)
            for who in order:
                await wire.solve(who, board, lambda: 0.3)
            await asyncio.sleep(20.37)
    await wire.until_saved(board)
    turns = await wire.database.fetch("SELECT DISTINCT turn FROM rating_changes ORDER BY race_id")
    assert turns == [(1,), (2,), (3,), (4,)]


async def test_a_race_that_can_never_be_stored_holds_up_nobody_else_and_loses_no_other(wire):
    async with wire.database.transaction() as transaction:
        await transaction.execute(
            """CREATE TRIGGER t BEFORE INSERT ON races WHEN new.difficulty = 'easy'
            BEGIN SELECT RAISE(ABORT, 'never'); END"""
        )
    await wire.solve(ANN, await wire.start_race(ANN, difficulty="easy"))
    anns_board = await wire.start_race(ANN)
    await wire.solve(ANN, anns_board)
    bobs_board = await wire.start_race(BOB)
    await wire.solve(BOB, bobs_board)
    await wire.until_saved(bobs_board, within=5)
    assert "Not saved yet" in screen.text(anns_board.body)
    await wire.until_saved(anns_board, within=GIVE_UP_AFTER_S)


async def test_a_board_that_nobody_has_tapped_for_long_still_says_how_its_save_ended(wire, database_url):
    board = await private_answer(wire, ANN, await wire.slash(ANN, "daily"), "Start")
    await shows(board, "Ends")
    with locked(database_url):
        await asyncio.sleep(20 * 60)
    assert "could not be saved" in screen.text(board.body)


async def test_a_deletion_or_a_void_is_told_that_a_result_still_waits(wire, database_url):
    board = await wire.start_race(ANN)
    with locked(database_url):
        await wire.solve(ANN, board)
        deletion = await wire.press(ANN, await deletion_menu(wire, ANN), "confirm")
        assert "still being saved" in screen.text(deletion.message.body)
        assert "still being saved" in screen.text((await admin(wire, "void")).body)


async def test_players_are_told_when_a_full_database_loses_their_result(wire, caplog):
    async with wire.database.transaction() as transaction:
        await transaction.execute("CREATE TABLE ballast (weight BLOB)")
        await transaction.execute(
            "CREATE TRIGGER t AFTER INSERT ON results BEGIN INSERT INTO ballast VALUES (zeroblob(1e5)); END"
        )
        await transaction.execute("PRAGMA max_page_count = 1")
    board = await wire.start_race(ANN)
    await wire.solve(ANN, board)
    await asyncio.sleep(GIVE_UP_AFTER_S + 15)
    assert "Could not be saved" in screen.text(board.body)
    assert "🥇" not in screen.text(board.body)
    assert "disk is full" in caplog.text
    assert await wire.database.fetch("SELECT COUNT(*) FROM races") == [(0,)]


@pytest.mark.parametrize("recovers", [True, False])
async def test_a_slow_leaderboard_is_deferred_not_dropped(wire, monkeypatch, recovers):
    fetch = wire.database.fetch

    async def slow_fetch(sql, *values):
        await asyncio.sleep(4)
        return await fetch(sql if recovers else "not sql", *values)

    monkeypatch.setattr(wire.database, "fetch", slow_fetch)
    await wire.slash(ANN, "leaderboard")
    await asyncio.sleep(20)
    [message] = [one for one in wire.discord.world.messages.values() if not one.deleted]
    assert ("Nobody" if recovers else "not answering") in screen.text(message.body)
    assert message.private is not recovers


async def test_a_late_finisher_gets_the_whole_time_for_retries(wire, database_url):
    board = await wire.start_race(ANN, BOB)
    with locked(database_url):
        await wire.solve(ANN, board, lambda: 0.2)
        await asyncio.sleep(15)
        await wire.solve(BOB, board, lambda: 0.2)
        await asyncio.sleep(GIVE_UP_AFTER_S - 5)
    await wire.until_saved(board)
    assert await wire.database.fetch("SELECT COUNT(*) FROM results WHERE name = 'Bob'") == [(1,)]
