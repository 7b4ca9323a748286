"""Each message arrives, whatever the bot or the receiver goes through."""

import asyncio
import logging
from itertools import pairwise

import pytest
from aiohttp import web

from bot.errors import HostError
from bot.features.webhook.doctor import doctor_finding
from bot.models.deliveries import Shards
from bot.settings import Settings
from bot.storage.database import StorageError, write
from bot.storage.deliveries import due_deliveries
from bot.storage.moderation import reset_leaderboards, set_counted
from bot.storage.races import save_race
from bot.tasks import do_nothing, now
from tests.support import screen
from tests.support.people import admin, told
from tests.support.records import GUILD, record, with_header
from tests.support.wire import ANN, BOB, until

DAY_S = 86_400


async def save_races(wire, *race_ids):
    for race_id in race_ids:
        await save_race(wire.database, record(race_id, 11, 12))
        await asyncio.sleep(0.1)


def subjects(messages):
    return [(one.type, one.data["id"]) for one in messages]


async def status(wire):
    message = await admin(wire, "status")
    await until(lambda: "Uptime" in screen.text(message.body))
    return screen.text(message.body)


@pytest.mark.both_databases
async def test_a_finish_is_posted_after_a_kill_in_mid_race(wire, receiver):
    await receiver.start()
    await wire.solve(ANN, await wire.start_race(ANN, BOB, difficulty="easy"))
    await wire.crash(**receiver.settings)
    [settled] = await receiver.took(1)
    assert (settled.data["outcome"], settled.data["winners"]) == ("interrupted", ["1"])


async def test_a_kill_before_the_answer_repeats_the_message_with_its_id(wire, receiver):
    receiver.delay_s = 10
    await receiver.start()
    await save_races(wire, 1)
    await wire.crash(**receiver.settings)
    first, second = await receiver.took(2)
    assert (first.id, first.data) == (second.id, second.data)


async def test_a_receiver_that_is_down_for_a_day_gets_everything_in_order(rare_jobs, wire, receiver, caplog):
    await save_races(wire, 1, 2)
    await set_counted(wire.database, GUILD, 1, counted=False)
    await asyncio.sleep(DAY_S)
    await save_races(wire, 3)
    await receiver.start()
    messages = await receiver.took(4, within=301)
    assert [one.data["id"] for one in messages if one.type == "race.settled"] == ["1", "2", "3"]
    assert ("race.voided", "1") in subjects(messages)
    assert caplog.text.count("could not be reached") == 1


async def test_a_busy_receiver_is_tried_ever_more_rarely_and_as_it_asks(wire, receiver):
    receiver.answer = lambda message: web.Response(status=503)
    await receiver.start()
    await save_races(wire, 1, 2)
    await asyncio.sleep(1500)
    pauses = [later.at - earlier.at for earlier, later in pairwise(receiver.tries)]
    assert pauses[0] < 6
    assert 220 < pauses[-1] < 301
    assert len(pauses) < 16
    assert {one.id for one in receiver.tries} == {"race_1"}

    receiver.answer = lambda message: web.Response(status=429, headers={"Retry-After": "900"})
    await until(lambda: [one.status for one in receiver.tries[-2:]] == [429, 429], within=1300, poll=10)
    assert receiver.tries[-1].at - receiver.tries[-2].at == pytest.approx(900, abs=1)


async def test_after_410_nothing_is_sent_until_a_restart(wire, receiver):
    receiver.answer = lambda message: web.Response(status=204 if receiver.tries else 410)
    await receiver.start()
    await save_races(wire, 1, 2)
    await asyncio.sleep(1000)
    assert len(receiver.tries) == 1
    await wire.crash(**receiver.settings)
    await receiver.took(2)


@pytest.mark.both_databases
async def test_a_refused_message_holds_up_only_later_news_of_its_own_result(wire, receiver):
    def refuse_the_first(message):
        is_first = (message["type"], message["data"]["id"]) == ("race.settled", "1")
        return web.Response(status=500 if is_first else 204)

    receiver.answer = refuse_the_first
    await receiver.start()
    await save_races(wire, 1)
    await set_counted(wire.database, GUILD, 1, counted=False)
    await save_races(wire, 2)
    await asyncio.sleep(60)
    assert subjects(receiver.taken) == [("race.settled", "2")]
    receiver.answer = lambda message: web.Response(status=204)
    messages = await receiver.took(3, within=120)
    assert subjects(messages[1:]) == [("race.settled", "1"), ("race.voided", "1")]


async def test_a_refused_message_is_tried_at_each_start_and_never_given_up(wire, receiver):
    receiver.answer = lambda message: web.Response(status=401)
    await receiver.start()
    await save_races(wire, 1)
    wire.discord.world.clock_shift += 30 * DAY_S
    for _ in range(2):  # the second start is long before the next try is due
        tries = len(receiver.tries)
        await wire.crash(**receiver.settings)
        await asyncio.sleep(1)
        assert len(receiver.tries) == tries + 1
    receiver.answer = lambda message: web.Response(status=204)
    await wire.crash(**receiver.settings)
    assert subjects(await receiver.took(1)) == [("race.settled", "1")]


async def test_a_damaged_result_holds_up_no_other(wire, receiver, caplog):
    await save_races(wire, 1, 2)
    await write(wire.database, "UPDATE results SET inputs = 'damaged' WHERE race_id = 1")
    await receiver.start()
    assert subjects(await receiver.took(1)) == [("race.settled", "2")]
    assert "Could not write message race_1" in caplog.text


async def test_a_redirect_is_not_followed(wire, receiver, caplog):
    receiver.answer = lambda message: web.Response(status=307, headers={"Location": "/elsewhere"})
    await receiver.start()
    await save_races(wire, 1)
    await asyncio.sleep(1)
    assert len(receiver.tries) == 1
    assert "redirects are not followed" in caplog.text


async def test_a_receiver_that_hangs_delays_no_race(wire, receiver, caplog):
    receiver.delay_s = 1000
    await receiver.start()
    board = await wire.start_race(ANN, difficulty="easy")
    await save_races(wire, 1)
    began = now()
    await wire.solve(ANN, board, lambda: 0.3)
    await wire.until_saved(board)
    assert now() - began < 10
    await asyncio.sleep(15)
    assert "did not answer within 15 s" in caplog.text


async def test_the_doctor_and_status_say_when_deliveries_fail(wire, receiver, database_url, caplog):
    caplog.set_level(logging.DEBUG, "bot")
    settings = Settings(database_url=database_url, **receiver.settings)
    await wire.solve(ANN, await wire.start_race(ANN, difficulty="easy"))
    await save_races(wire, 1)
    failing = await status(wire)
    assert "not reaching the host's program" in failing
    assert "Results to post: 1" in failing
    with pytest.raises(
        HostError, match=r"could not be reached \(2 waiting, the oldest from \d+ sec"
    ) as fault:
        await doctor_finding(settings)
    for private in "hush", "127.0.0.1", receiver.settings["results_secret"]:
        assert private not in f"{failing} {fault.value} {caplog.text} {settings!r}".replace("'127.0.0.1'", "")

    await receiver.start()
    await asyncio.sleep(60)
    assert "not reaching" not in await status(wire)
    assert await doctor_finding(settings) == "posted to RESULTS_URL; none is waiting"


async def test_privacy_says_so_only_when_it_is_on(wire):
    assert "a program of the host's" in await told(wire, ANN, "privacy")
    await wire.crash()
    assert "a program of the host's" not in await told(wire, ANN, "privacy")


async def test_while_it_is_off_no_write_touches_the_queue(database):
    async with database.transaction() as transaction:
        await transaction.execute("DROP TABLE deliveries")
    await save_race(database, record(1, 11, 12))
    assert await set_counted(database, GUILD, 1, counted=False)
    await reset_leaderboards(database, GUILD, as_of=2)


async def test_a_result_that_cannot_be_queued_is_not_stored(database):
    database.on_delivery_queued = do_nothing
    async with database.transaction() as transaction:
        await transaction.execute("DROP TABLE deliveries")
    with pytest.raises(StorageError):
        await save_race(database, record(1, 11, 12))
    assert not await database.fetch("SELECT * FROM races")


@pytest.mark.both_databases
async def test_a_process_takes_only_its_own_shards_messages_and_open_races(database):
    database.on_delivery_queued = do_nothing
    await save_race(database, record(1, 11, guild_id=2 << 22))
    await save_race(database, record(2, 11, guild_id=3 << 22, outcome=None))
    await save_race(database, with_header(record(3, 11, guild_id=5 << 22), in_chat=True))

    async def due(shard_id, open_race_ids):
        return {
            one.subject_id for one in await due_deliveries(database, Shards(2, (shard_id,)), open_race_ids)
        }

    assert await due(0, open_race_ids=()) == {1, 3}
    assert await due(1, open_race_ids={2}) == set()
    assert await due(1, open_race_ids=()) == {2}
