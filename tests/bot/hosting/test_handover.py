"""Two processes that want the same shards: who plays, who waits, and what the doctor says."""

import asyncio
import json
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import ephemeral_port_reserve
import pytest

from bot.errors import HostError
from bot.hosting.data import copy_db
from bot.hosting.doctor import doctor
from bot.hosting.handover import ShardClaim
from bot.hosting.heartbeat import Heartbeat
from bot.settings import Settings
from bot.storage.activity import PROCESSES_ADDED_IN, PROCESSES_KEPT, activity, beat
from bot.storage.database import StorageError, write
from bot.storage.database_location import connected, locate
from bot.storage.races import save_race
from bot.storage.schema import apply_migrations, bundled_migrations, known_version, writable_version
from bot.tasks import now, unix_now
from tests.support import screen
from tests.support.records import record
from tests.support.setups import Calendar
from tests.support.wire import ANN, fetch, until

pytestmark = pytest.mark.virtual_time
on_postgres = pytest.mark.parametrize("database_url", ["postgres"], indirect=True)


@pytest.fixture(autouse=True)
async def calendar(monkeypatch):
    monkeypatch.setattr("bot.storage.sqlite.BUSY_TIMEOUT_S", 0)  # all share one thread
    with Calendar("2027-01-15T12:00").in_force():
        yield


@pytest.fixture
def diagnosis(database_url, monkeypatch, capsys):
    """The doctor's lines about the bot. With no token it asks Discord nothing."""
    monkeypatch.setattr("bot.hosting.doctor.set_up_logging", lambda _settings: None)

    async def run(url=database_url):
        monkeypatch.setenv("DATABASE_URL", url)
        with pytest.raises(HostError):
            await doctor()
        return "\n".join(line for line in capsys.readouterr().out.splitlines() if " Bot: " in line)

    return run


@pytest.fixture
async def claim(database, database_url):
    made = []

    def make(**settings):
        made.append(ShardClaim(Settings(**settings), database, locate(database_url)))
        return made[-1]

    yield make
    for one in made:
        await one.give_up()


async def released_beat(database, name="released", stopped=0, shards=(1, "[0]"), at=None):
    """What the release with format 18 writes every 10 s. It keeps no file locked, and waits for nobody."""
    await write(
        database,
        """INSERT INTO processes (id, shard_count, shard_ids, started_at, seen_at, beats, stopped,
            twin_seen_at)
        VALUES ($1, $2, $3, $4, $4, 1, $5, 0)
        ON CONFLICT (id) DO UPDATE SET seen_at = $4, beats = processes.beats + 1, stopped = $5""",
        name,
        *shards,
        at or int(unix_now()),
        stopped,
    )


async def stop(service):
    service.cancel()
    await asyncio.wait([service])


def stall(seconds):
    asyncio.get_running_loop().selector.clock += seconds


@contextmanager
def failing(database, *methods):
    def fail(*_arguments):
        raise StorageError("down")

    with patch.multiple(database, **dict.fromkeys(methods, fail)):
        yield


@pytest.mark.both_databases
@pytest.mark.parametrize("port_setting", ["port", "metrics_port"])
async def test_the_second_waits_in_good_health_and_then_takes_over(offline, start, port_setting):
    gateway, port = offline.discord.gateway, ephemeral_port_reserve.reserve()
    old = start()
    await offline.discord.until_connected()
    start(**{port_setting: port})
    await asyncio.sleep(45)
    status, page = await fetch(port, "health")
    assert (status, json.loads(page)["waiting"], gateway.connections) == (200, True, 1)
    await stop(old)
    await until(lambda: gateway.connections == 2 and gateway.shards, within=1)
    assert await offline.start_race(ANN)
    assert await fetch(port, "health") == (200, '{"discord": true, "database": true}')
    assert not gateway.overlaps


async def test_both_may_be_given_the_same_port(offline, start):
    port = ephemeral_port_reserve.reserve()
    old = start(metrics_port=port)
    await offline.discord.until_connected()
    start(metrics_port=port)
    await asyncio.sleep(5)
    await stop(old)
    await asyncio.sleep(5)
    assert await fetch(port, "health") == (200, '{"discord": true, "database": true}')


async def test_one_with_a_wrong_token_fails_while_the_old_one_still_plays(offline, start):
    start()
    await offline.discord.until_connected()
    with pytest.raises(HostError, match="rejected DISCORD_TOKEN"):
        await asyncio.wait_for(start(discord_token="wrong"), 10)
    assert await offline.start_race(ANN)


@pytest.mark.both_databases
@pytest.mark.parametrize("its_shard", ["[0]", "[1]"])
async def test_nothing_is_migrated_or_registered_while_an_older_version_runs(
    offline, start, database_url, its_shard
):
    async with connected(locate(database_url)) as database:
        async with database.maintenance() as transaction:
            await writable_version(transaction)
            await apply_migrations(transaction, bundled_migrations()[:PROCESSES_ADDED_IN], 0)
        await released_beat(database, shards=(2, its_shard))
        start(shard_count=2, shard_ids="0")
        for _ in range(4):
            await asyncio.sleep(10)
            await released_beat(database, shards=(2, its_shard))
        assert await known_version(database) == PROCESSES_ADDED_IN
        assert await database.fetch("SELECT id FROM processes") == [("released",)]
        assert not offline.discord.world.commands
        assert not offline.discord.gateway.connections
        assert not list(Path().glob("*.bak"))
        await released_beat(database, stopped=1)
        await until(lambda: offline.discord.gateway.shards, within=1)
        assert await known_version(database) == len(bundled_migrations())


@pytest.mark.both_databases
async def test_a_silent_process_is_replaced_once_it_has_missed_two_beats(offline, start, database):
    await released_beat(database)
    killed_at = now()
    start()
    await until(lambda: offline.discord.gateway.shards)
    assert 20 < now() - killed_at < 24


async def test_a_database_restored_from_an_old_copy_is_free_at_once(database, claim):
    await released_beat(database)
    await asyncio.sleep(60)
    assert await claim().attempt()


@on_postgres
async def test_another_machines_clock_decides_nothing(database, claim):
    await released_beat(database, at=1)
    assert not await claim().attempt()


async def test_a_stalled_process_keeps_an_sqlite_file_for_as_long_as_it_lives(claim):
    assert await claim().attempt()
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(claim().wait(), 60)


async def test_a_stop_that_cannot_sign_off_still_frees_an_sqlite_file_within_a_second(database, claim):
    old = claim()
    assert await old.attempt()
    began = now()
    async with database.transaction():
        await old.give_up()
    assert now() - began == pytest.approx(1)
    assert await claim().attempt()


@pytest.mark.both_databases
@pytest.mark.parametrize("trouble", ["outage", "stall"])
async def test_what_held_both_up_is_not_taken_for_a_death(database, claim, trouble):
    await released_beat(database)
    waiting = asyncio.create_task(claim().wait())
    await asyncio.sleep(9)
    if trouble == "stall":
        stall(60)
    else:
        with failing(database, "fetch"):
            await asyncio.sleep(60)
    await asyncio.sleep(10 if trouble == "stall" else 15)
    assert not waiting.done()
    await waiting


@pytest.mark.both_databases
async def test_of_several_that_start_together_one_plays(claim):
    assert sorted(await asyncio.gather(*(claim().attempt() for _ in range(3)))) == [False, False, True]


@pytest.mark.parametrize(
    ("count", "ids", "is_free"),
    [
        (4, "2,3", True),
        (4, "1,2", False),
        (None, None, False),
        (4, None, False),
        (8, "5", False),
        (8, "6", True),
    ],
)
async def test_only_a_shared_server_makes_a_process_wait(claim, count, ids, is_free):
    assert await claim(shard_count=4, shard_ids="0,1").attempt()
    assert await claim(shard_count=count, shard_ids=ids).attempt() == is_free


@on_postgres
async def test_a_holder_that_was_replaced_while_cut_off_saves_its_finishes_and_waits(
    offline, start, database, claim
):
    gateway, successor = offline.discord.gateway, claim()
    service = start()
    await offline.discord.until_connected()
    with patch("bot.hosting.heartbeat.beat", side_effect=StorageError("down")):
        await successor.wait()
        board = await offline.start_race(ANN, difficulty="easy")
        await offline.solve(ANN, board)
    await until(lambda: not gateway.shards, within=6)
    assert "🦊 Ann · **" in screen.text(board.body)
    assert await database.fetch("SELECT user_id FROM results WHERE place = 1") == [(ANN.id,)]
    await asyncio.sleep(5)
    assert not gateway.shards
    assert not service.done()
    await successor.give_up()
    await until(lambda: gateway.shards, within=1)
    assert await offline.start_race(ANN)


async def test_it_gives_way_to_an_older_version_that_does_not_wait(offline, start, database):
    start()
    await offline.discord.until_connected()
    await released_beat(database)
    await until(lambda: not offline.discord.gateway.shards, within=11)


@on_postgres
@pytest.mark.parametrize("is_replaced", [True, False])
async def test_after_a_stall_no_interaction_is_handled_before_a_beat(database, claim, is_replaced):
    old, handled = claim(), []
    assert await old.attempt()
    heartbeat = Heartbeat(database, old.process)
    if is_replaced:
        successor = claim()
        await successor.wait()
        await successor.give_up()
    stall(30)
    heartbeat.unless_replaced(lambda: handled.append("tap"))
    assert not handled
    beating = asyncio.create_task(heartbeat.until_replaced())
    await asyncio.sleep(1)
    assert (beating.done(), handled) == ((True, []) if is_replaced else (False, ["tap"]))
    await stop(beating)


async def test_a_bot_that_wakes_up_replaced_does_not_answer_what_is_waiting(offline, start, database):
    async def slow_beat(*arguments):
        await asyncio.sleep(1)
        return await beat(*arguments)

    start()
    await offline.discord.until_connected()
    assert await offline.slash(ANN, "help")
    await released_beat(database)
    with patch("bot.hosting.heartbeat.beat", slow_beat):
        stall(30)
        assert await offline.slash(ANN, "help") is None


@pytest.mark.both_databases
async def test_the_doctor_follows_a_bot_from_before_its_start_to_after_its_stop(database, start, diagnosis):
    assert (await diagnosis()).startswith("note   Bot: not running on this database; no result is saved yet")
    await save_race(database, record(1, 11, started_at=int(unix_now()), first_ms=60_000))
    service = start()
    await asyncio.sleep(183)
    assert await diagnosis() == (
        "ok     Bot: running on this database (last heard from 3 seconds ago); "
        "last saved a result 2 minutes ago"
    )
    await stop(service)
    assert (await diagnosis()).startswith("note   Bot: not running")


async def test_a_killed_bot_soon_counts_as_stopped(database, diagnosis):
    await released_beat(database)
    await asyncio.sleep(23)
    assert "not running on this database (last heard from 23 seconds ago)" in await diagnosis()


async def test_it_beats_again_right_after_an_outage(start, diagnosis):
    start()
    with patch("bot.hosting.heartbeat.beat", side_effect=StorageError("down")):
        await asyncio.sleep(32)
    await asyncio.sleep(2)
    assert (await diagnosis()).startswith("ok     Bot: running")


@pytest.mark.both_databases
async def test_a_crash_loop_leaves_few_rows_and_the_first_dates_the_database(database, start):
    for at in range(1, PROCESSES_KEPT + 10):
        await released_beat(database, str(at), stopped=1, at=at)
    start()
    await asyncio.sleep(1)
    used = await activity(database, unix_now())
    assert (len(used.processes), used.first_used_at) == (PROCESSES_KEPT + 1, 1)


@pytest.mark.both_databases
async def test_a_copy_has_no_running_bot_and_a_target_that_one_has_run_on_is_empty(
    database, database_url, start, diagnosis
):
    target = f"sqlite:///{Path('copy.db').absolute()}"
    tried = start(database_url=target)
    await asyncio.sleep(1)
    await stop(tried)
    await released_beat(database)
    await save_race(database, record(1, 11))
    await copy_db(database_url, target)
    assert "not running" in await diagnosis(target)
