"""A run on a challenge keeps its true time and mark, whatever its author, the database or Discord does."""

import asyncio
import re
import sqlite3
from contextlib import closing

import pytest

from bot.demo.offline.conditions import Fault
from bot.models.challenges import Challenge
from bot.models.locations import Location
from bot.storage.challenges import add_challenge, begin_try, load_challenge, save_try
from bot.storage.database_location import locate
from game.modes import Kind, RaceSettings
from tests.support import screen
from tests.support.challenges import GONE, HOOK, begin, from_file, run, times
from tests.support.cups import private_answer, shows
from tests.support.people import MANAGER, delete_data, deletion_menu, tables_holding
from tests.support.records import GUILD, NOON, record, with_header
from tests.support.wire import ANN, BOB, CAT, until


@pytest.mark.both_databases
async def test_a_generated_course_and_its_runs_outlast_its_author(wire):
    card = await wire.slash(ANN, "challenge")
    await run(wire, ANN, card, 0.3)
    await run(wire, BOB, card, 0.5)
    await delete_data(wire, ANN)
    assert "Ann" not in screen.text(card.body)
    assert times(card) == [("Bob", " ☝️")]
    assert not await tables_holding(wire.database, ANN)
    await run(wire, CAT, card, 0.4)
    assert times(card) == [("Cat", " ☝️"), ("Bob", " ☝️")]


async def test_the_confirmation_says_that_an_uploaded_course_goes_with_its_author(wire):
    card = await from_file(wire, HOOK)
    menu = await deletion_menu(wire, ANN)
    assert "from a file of yours goes too, with everyone's times" in screen.text(menu.body)
    await wire.press(ANN, menu, "confirm")
    await shows(card, GONE, within=3)


@pytest.mark.both_databases
async def test_a_beaten_author_can_only_take_their_name_off_and_a_moderator_can_remove_it(wire):
    card = await wire.slash(ANN, "challenge")
    await run(wire, ANN, card, 0.5)
    asked_early = await private_answer(wire, ANN, card, "Remove")
    await run(wire, BOB, card, 0.3)
    assert "stays with their times" in screen.text((await private_answer(wire, ANN, card, "Remove")).body)
    await wire.press(ANN, asked_early, "Remove it")
    await shows(asked_early, "no longer yours", within=2)
    await asyncio.sleep(2)
    assert "Set by" not in screen.text(card.body)
    assert [name for name, _ in times(card)] == ["Bob", "Ann"]
    await wire.press(MANAGER, await private_answer(wire, MANAGER, card, "Remove"), "Remove it")
    await shows(card, GONE, within=2)


async def test_making_room_warns_of_the_times_on_an_uploaded_course(wire, monkeypatch):
    monkeypatch.setattr("bot.storage.challenges.MOST_PER_PERSON", 1)
    card = await from_file(wire, HOOK)
    await run(wire, BOB, card)
    full = await wire.slash(ANN, "challenge")
    assert "Other people's times on it would go too" in screen.text(full.body)
    await wire.press(ANN, full, "Remove the one idle longest")
    await shows(card, GONE, within=2)


@pytest.mark.both_databases
async def test_a_handicaps_wait_is_in_neither_the_time_nor_the_ghost(wire):
    first = await wire.start_race(ANN, BOB)
    await asyncio.gather(wire.solve(ANN, first, lambda: 0.3), wire.solve(BOB, first, lambda: 0.9))
    await wire.until_saved(first)
    board = await wire.start_race(ANN, BOB, handicap=True, difficulty="easy")
    slowly = asyncio.create_task(wire.solve(BOB, board, lambda: 0.5))
    await until(lambda: "🚦" not in screen.text(board.body))
    await wire.solve(ANN, board, lambda: 0.3)
    await slowly
    await wire.until_saved(board)
    [(time_ms, wait_ms)] = await wire.database.fetch(
        "SELECT time_ms, start_ms FROM results WHERE user_id = $1 AND kind = 'handicap'", ANN.id
    )
    assert wait_ms > 1000
    card = (await wire.press(ANN, await private_answer(wire, ANN, board, "Details"), "Challenge")).message
    shown = re.search(r"🥇 Ann · \*\*([\d.]+) s", screen.text(card.body))
    assert float(shown[1]) == pytest.approx((time_ms - wait_ms) / 1000, abs=0.01)
    assert "ghost got there first" in screen.text((await run(wire, CAT, card, 0.6)).body)


async def test_a_restart_in_the_countdown_leaves_the_first_try_unspent(wire):
    card = await wire.slash(ANN, "challenge")
    await shows(await private_answer(wire, BOB, card, "play"), "Get ready")
    await asyncio.sleep(1)
    await wire.crash()
    await run(wire, BOB, card)
    assert times(card) == [("Bob", " ☝️")]


@pytest.mark.parametrize("locked_for_s", [3, 5])
async def test_a_locked_database_gives_no_second_first_try(wire, database_url, monkeypatch, locked_for_s):
    monkeypatch.setattr("bot.storage.sqlite.BUSY_TIMEOUT_S", 0)
    await wire.crash()
    card = await wire.slash(ANN, "challenge")
    await asyncio.sleep(1)
    with closing(sqlite3.connect(locate(database_url).path)) as other:
        other.execute("BEGIN IMMEDIATE")
        own = await private_answer(wire, BOB, card, "play")
        await asyncio.sleep(locked_for_s)
    await shows(own, "Ends")
    await asyncio.sleep(2)
    await wire.crash()
    await run(wire, BOB, card)
    assert times(card) == [("Bob", "")]


def try_at(race_id, user_id):
    return with_header(record(race_id, user_id), settings=RaceSettings(kind=Kind.CHALLENGE), event_id=10)


async def stored_challenge(database):
    await add_challenge(
        database, Challenge(10, Location(GUILD), ANN.id, "Ann", RaceSettings(), 1, ".."), NOON
    )


@pytest.mark.both_databases
async def test_the_earliest_run_is_the_first_try_in_whichever_order_they_are_stored(database):
    await stored_challenge(database)
    await begin_try(database, 10, BOB.id, race_id=12, now=NOON)
    await save_try(database, try_at(11, BOB.id))
    card = await load_challenge(database, Location(GUILD), 10, NOON)
    assert [one.is_first_try for one in card.times] == [True]


async def test_a_runs_replay_gives_no_medal_for_coming_first_alone(wire):
    card = await wire.slash(ANN, "challenge")
    await run(wire, ANN, card, 0.3)
    replay = await private_answer(wire, BOB, await run(wire, BOB, card, 0.6), "Replay")
    await shows(replay, "Bob")
    assert "🥇" not in screen.text(replay.body)


def lose_the_receipt(wire):
    wire.conditions.faults += [Fault("answer", drop="after"), Fault("answer", status=404, code=10062)]


async def test_a_card_whose_receipt_is_lost_is_played_and_follows(wire):
    lose_the_receipt(wire)
    card = await wire.slash(ANN, "challenge")
    await asyncio.sleep(3)
    own = await begin(wire, BOB, card)
    await wire.solve(BOB, own)
    await shows(card, "🥇 Bob", within=3)


async def test_a_card_that_cannot_be_confirmed_keeps_its_challenge(wire):
    lose_the_receipt(wire)
    wire.conditions.faults.append(Fault("edit", status=404, code=10015))
    card = await wire.slash(ANN, "challenge")
    await asyncio.sleep(5)
    await run(wire, BOB, card)
    assert times(card) == [("Bob", " ☝️")]


@pytest.mark.parametrize(
    "retry", [{"status": 404, "code": 10062}, {"drop": "before"}], ids=["refused", "lost"]
)
async def test_a_lobby_whose_receipt_is_lost_is_not_called_off(wire, retry):
    wire.conditions.faults += [Fault("answer", drop="after"), Fault("answer", times=2, **retry)]
    lobby = await wire.slash(ANN)
    await asyncio.sleep(3)
    wire.conditions.faults.clear()
    await shows(lobby, "Ends", within=30)
