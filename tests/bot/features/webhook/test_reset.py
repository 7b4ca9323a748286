"""A reset costs nobody a reward that was still waiting to be sent."""

import asyncio
import json

import pytest

from bot.features.webhook.copies import split_by_person
from bot.features.webhook.messages import message_body
from bot.storage.database import write
from bot.storage.deliveries import waiting_results
from bot.storage.kept_results import keep_result, kept_parts
from bot.storage.privacy import delete_person
from bot.storage.races import save_race
from tests.support.cups import check_in, play_final, play_round, start_cup
from tests.support.dailies import play_daily
from tests.support.people import admin, delete_data, reset
from tests.support.records import record
from tests.support.wire import ANN, BOB

SERVER = 1 << 22


async def waiting_messages(database):
    bodies = {one.id: await message_body(database, one) for one in await waiting_results(database, SERVER)}
    return {message_id: json.loads(body)["data"] for message_id, body in bodies.items()}


@pytest.mark.both_databases
async def test_waiting_results_arrive_unchanged_after_a_reset_and_a_kill(wire, receiver):
    await play_daily(wire, ANN)
    await save_race(wire.database, record(1, 12, 11, 13, guild_id=SERVER))
    board = await start_cup(wire, ANN, BOB, rounds=1)
    await play_round(wire, board, ANN, BOB)
    await check_in(wire, board, ANN, BOB)
    await play_final(wire, board, ANN, BOB)
    await asyncio.sleep(5)
    before = await waiting_messages(wire.database)
    assert {message_id.split("_")[0] for message_id in before} == {"race", "daily", "cup"}
    await reset(wire)
    assert not await wire.database.fetch("SELECT * FROM races WHERE guild_id = $1", SERVER)
    await receiver.start()
    await wire.crash(**receiver.settings)
    *results, last = await receiver.took(len(before) + 1, within=301)
    assert {one.id: one.data for one in results} == before
    assert last.type == "server.reset"
    assert not await wire.database.fetch("SELECT * FROM kept_results")


async def test_a_void_race_has_no_winner_after_a_reset(wire, receiver):
    await save_race(wire.database, record(1, ANN.id, BOB.id, guild_id=SERVER))
    await admin(wire, "void")
    await reset(wire)
    await receiver.start()
    messages = {one.type: one.data for one in await receiver.took(3, within=60)}
    assert set(messages) == {"race.settled", "race.voided", "server.reset"}
    assert messages["race.settled"]["winners"] == []


async def test_someone_who_deletes_their_data_after_a_reset_is_not_sent(wire, receiver):
    await save_race(wire.database, record(1, ANN.id, BOB.id, guild_id=SERVER))
    await save_race(wire.database, record(2, ANN.id, guild_id=SERVER))
    await reset(wire)
    await delete_data(wire, ANN)
    assert await wire.database.fetch("SELECT user_id FROM kept_results") == [(BOB.id,)]
    await receiver.start()
    settled, _ = await receiver.took(2, within=301)
    assert settled.data["winners"] == []
    assert [(one["user_id"], one["place"]) for one in settled.data["players"]] == [(str(BOB.id), 2)]


async def test_someone_who_deletes_their_data_during_a_reset_is_not_copied(wire):
    await save_race(wire.database, record(1, 11, 12, guild_id=SERVER))
    [delivery] = await waiting_results(wire.database, SERVER)
    parts = split_by_person((await waiting_messages(wire.database))[delivery.id])
    await delete_person(wire.database, 11, today=0, as_of=2)
    await keep_result(wire.database, delivery, parts)
    assert await kept_parts(wire.database, delivery.id) == [parts[12]]


async def test_a_damaged_result_does_not_prevent_a_reset(wire):
    await save_race(wire.database, record(1, 11, 12, guild_id=SERVER))
    await write(wire.database, "UPDATE results SET inputs = 'damaged'")
    await reset(wire)
    assert not await wire.database.fetch("SELECT * FROM races")
