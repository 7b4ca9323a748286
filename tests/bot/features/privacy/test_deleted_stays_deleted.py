"""Nothing that was open at a deletion or a reset brings its data back."""

import asyncio
import pkgutil
import re
from dataclasses import replace

import pytest

from bot.client import TreasureRace
from bot.demo.offline.conditions import Fault
from bot.demo.offline.world import BOT_TOKEN
from bot.models.description import Entrant
from bot.settings import Settings
from bot.storage.cup_runs import claim_run
from bot.storage.cups import join_cup, open_cup, store_progress
from bot.storage.daily import Claim, claim_attempt
from bot.storage.erasures import forget_erasures
from bot.storage.opening import open_database
from bot.storage.privacy import delete_person
from bot.storage.races import save_race, write_race
from game.cup import Cup
from game.daily import day_of
from tests.support import screen
from tests.support.cups import play_final, play_round, shows, start_cup, start_final
from tests.support.people import answer, delete_data, deletion_menu, reset, tables_holding, told
from tests.support.records import GUILD, NOON, cup_header, record
from tests.support.setups import CHAMPION, furnish, set_up
from tests.support.wire import ANN, BOB, CAT, bot_on_the_wire, until, until_quiet

ON_THE_OTHER_SHARD = 2
TODAY = day_of(NOON)


@pytest.fixture
async def shards(database_url):
    """Two bots that share only the database."""
    async with (
        bot_on_the_wire(database_url, settings={"shard_count": 2, "shard_ids": [1]}) as wire,
        open_database(database_url) as database,
    ):
        async with TreasureRace(Settings(shard_count=2, shard_ids=[0]), database) as other:
            connection = asyncio.create_task(other.start(BOT_TOKEN))
            await until(other.is_ready)
            yield wire
        await connection


@pytest.mark.virtual_time
@pytest.mark.both_databases
async def test_a_winner_who_deletes_through_another_shard_stays_deleted_and_the_defeat_stands(shards):
    board = await shards.start_race(ANN, BOB, difficulty="easy")
    await shards.solve(ANN, board, lambda: 0.2)
    await delete_data(shards, ANN, ON_THE_OTHER_SHARD)
    await shards.solve(BOB, board)
    result = await shards.until_saved(board)

    assert await tables_holding(shards.database, ANN) == set()
    assert "Ann" not in result
    assert "🥈 🐸 Bob" in result
    assert "▼" in result
    assert "New record: 🐸 Bob" in result
    assert "Ann" not in await told(shards, CAT, "leaderboard")

    board = (await shards.press(ANN, board, "Rematch")).message
    await shows(board, "Ends")
    await shards.solve(ANN, board)
    await shards.until_saved(board)
    assert "results" in await tables_holding(shards.database, ANN)


@pytest.mark.virtual_time
async def test_coming_back_to_the_board_does_not_store_a_deleted_result_again(shards):
    board = await shards.start_race(ANN, BOB, difficulty="easy")
    await shards.solve(ANN, board, lambda: 0.2)
    await shards.confirm(ANN, board, "Leave")
    await delete_data(shards, ANN, ON_THE_OTHER_SHARD)
    await shards.press(ANN, board, "down")
    await shards.solve(BOB, board)
    await shards.until_saved(board)
    assert await tables_holding(shards.database, ANN) == set()


@pytest.mark.both_databases
async def test_someone_who_joins_after_a_racer_has_deleted_is_rated_with_the_rest(database):
    await save_race(database, record(1, ANN.id, BOB.id, outcome=None))
    await delete_person(database, ANN.id, TODAY, as_of=1)
    await save_race(database, record(1, ANN.id, BOB.id, CAT.id))
    rated = await database.fetch("SELECT user_id, alias IS NULL, finish FROM rating_changes ORDER BY seat")
    assert rated == [(None, False, 1), (BOB.id, True, 2), (CAT.id, True, 3)]


@pytest.mark.virtual_time
async def test_a_series_goes_on_without_someone_who_deleted_through_another_shard(shards):
    board = await shards.start_race(ANN, BOB, rounds=2, difficulty="easy")
    await shards.solve(ANN, board, lambda: 0.2)
    await delete_data(shards, ANN, ON_THE_OTHER_SHARD)
    await shards.solve(BOB, board)
    await shows(board, "Round 2 of 2")
    assert "Ann" not in screen.text(board.body)
    await shows(board, "Ends")
    assert "🦊" not in screen.text(board.body)
    await shards.solve(BOB, board)
    await until_quiet()
    assert "Ann" not in screen.text(board.body)
    assert await tables_holding(shards.database, ANN) == set()


@pytest.mark.both_databases
async def test_a_deletion_waits_for_another_process_that_is_storing_the_person(database, database_url):
    async with open_database(database_url) as other:
        async with other.transaction() as transaction:
            await write_race(transaction, record(1, ANN.id, BOB.id))
            deleting = asyncio.create_task(delete_person(database, ANN.id, TODAY, as_of=2))
            await asyncio.wait([deleting], timeout=0.3)
        await deleting
    assert await tables_holding(database, ANN) == set()


@pytest.mark.both_databases
async def test_no_tap_from_before_a_deletion_stores_the_person_and_a_later_one_does(database):
    lobby, ann = Cup(rounds=1, deadline=NOON), Entrant(ANN.id, "Ann")
    await open_cup(database, cup_header(10), lobby, Entrant(BOB.id, "Bob"))
    await store_progress(database, 10, lobby, lobby.started(NOON))
    await delete_person(database, ANN.id, TODAY, as_of=50)

    await open_cup(database, replace(cup_header(20), channel_id=8), lobby, ann)
    await join_cup(database, cup_header(10), ann, 21)
    assert await claim_run(database, cup_header(10), 1, ann, 22) is None
    assert await claim_attempt(database, GUILD, ANN.id, 23, NOON) is Claim.PRACTICE
    await save_race(database, record(24, ANN.id, BOB.id))
    assert await tables_holding(database, ANN) == set()
    assert await database.fetch("SELECT id FROM cups") == [(10,)]

    joined_late = replace(record(25, ANN.id, BOB.id), entered_by={ANN.id: 51})
    await save_race(database, joined_late)
    assert "results" in await tables_holding(database, ANN)


async def test_the_mark_of_a_deletion_goes_when_the_next_day_has_ended(database):
    await delete_person(database, ANN.id, TODAY, as_of=50)
    for day, marks in (TODAY + 1, 1), (TODAY + 2, 0):
        await forget_erasures(database, day)
        assert len(await database.fetch("SELECT mark FROM erasures")) == marks


@pytest.mark.parametrize(
    "slow", ["features.privacy.commands.delete_person", "features.cup.final.begin_final"]
)
async def test_deleting_as_the_check_in_closes_on_a_slow_database(wire, monkeypatch, slow):
    board = await start_cup(wire, ANN, BOB, CAT, rounds=1)
    await play_round(wire, board, ANN, BOB, CAT)
    await shows(board, "Check in")
    for who in ANN, BOB:
        await wire.press(who, board, "Check in")
    menu, write = await deletion_menu(wire, ANN), pkgutil.resolve_name(f"bot.{slow}")

    async def write_slowly(*arguments, **options):
        await asyncio.sleep(2)
        return await write(*arguments, **options)

    monkeypatch.setattr(f"bot.{slow}", write_slowly)
    taps = [(ANN, menu, "confirm"), (CAT, board, "Check in")]
    for tap in taps if "delete" in slow else reversed(taps):
        await wire.press(*tap)
    await shows(board, "Get ready")
    assert not re.search("Ann|Racer", screen.text(board.body))
    await play_final(wire, board, CAT, BOB)
    assert await tables_holding(wire.database, ANN) == set()


@pytest.mark.parametrize("deleter", [ANN, BOB])
async def test_deleting_while_the_roles_passing_meets_a_429(wire, deleter):
    await furnish(wire)
    await set_up(wire, champion_role=CHAMPION)
    for finishers in (ANN, BOB), (BOB, ANN):
        board = await start_final(wire, *finishers)
        wire.conditions.faults[:] = [Fault("role", status=429, retry_after=20)] * (finishers[0] is BOB)
        await play_final(wire, board, *finishers)
        await asyncio.sleep(3)
    await delete_data(wire, deleter)
    wire.conditions.faults.append(Fault("role", times=9, stall=2))
    for _ in range(60):
        assert await tables_holding(wire.database, deleter) == set()
        await asyncio.sleep(1)
    [champion] = {ANN, BOB} - {deleter}
    assert wire.discord.world.servers[wire.channels[0].guild_id].holders == {(CHAMPION.id, champion.id)}


@pytest.mark.virtual_time
async def test_a_role_that_arrives_after_its_winner_deleted_through_another_shard_is_taken_back(shards):
    await furnish(shards)
    await set_up(shards, champion_role=CHAMPION)
    board = await start_final(shards, ANN, BOB)
    shards.conditions.faults.append(Fault("role", status=429, retry_after=20))
    await play_final(shards, board, ANN, BOB)
    await delete_data(shards, ANN, ON_THE_OTHER_SHARD)
    await asyncio.sleep(300)
    assert shards.discord.world.servers[shards.channels[0].guild_id].holders == set()


@pytest.mark.virtual_time
async def test_a_finalist_who_deletes_through_another_shard_leaves_the_title_with_their_seat(shards):
    board = await start_final(shards, ANN, BOB)
    await delete_data(shards, ANN, ON_THE_OTHER_SHARD)
    await shards.solve(ANN, board)
    await shows(board, "Deleted user wins the cup", within=300)
    assert await tables_holding(shards.database, ANN) == set()


@pytest.mark.both_databases
async def test_a_reset_during_a_final_leaves_nothing(wire):
    board = await start_final(wire, ANN, BOB)
    await wire.solve(ANN, board)
    await reset(wire)
    await shows(board, "cancelled")
    await asyncio.sleep(60)
    for table in "races", "results", "members", "cups", "cup_wins":
        assert await wire.database.fetch(f"SELECT * FROM {table}") == []


async def test_a_race_that_a_reset_overtook_says_so_and_its_rematch_is_stored(wire):
    board = await wire.start_race(ANN, BOB, difficulty="easy")
    await wire.solve(ANN, board, lambda: 0.2)
    await reset(wire)
    await wire.solve(BOB, board)
    await shows(board, "reset the boards during this race")
    assert not screen.button(board.body, "Details")
    assert await wire.database.fetch("SELECT * FROM races") == []

    board = (await wire.press(BOB, board, "Rematch")).message
    await shows(board, "Ends")
    await wire.solve(BOB, board)
    await wire.until_saved(board)
    assert "Bob" in await answer(wire, BOB, board, "Details")


async def test_a_daily_run_that_a_reset_overtook_is_spent_but_off_the_boards(wire):
    board = (await wire.press(ANN, await wire.slash(ANN, "daily"), "Start")).message
    await shows(board, "Your attempt ·")
    await reset(wire)
    await wire.solve(ANN, board)
    await shows(board, "off the boards")
    assert await tables_holding(wire.database, ANN) == {"daily_attempts"}
