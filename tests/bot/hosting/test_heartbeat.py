"""What the log and the doctor say of the processes on a database."""

import asyncio
from pathlib import Path

import pytest

from bot.errors import HostError
from bot.hosting.data import copy_db
from bot.hosting.doctor import doctor
from bot.hosting.heartbeat import heartbeat
from bot.models.processes import Process
from bot.settings import Settings
from bot.storage.activity import PROCESSES_KEPT, activity, sign
from bot.storage.database import StorageError
from bot.storage.opening import open_database
from bot.storage.races import save_race
from bot.tasks import now, unix_now
from tests.support.records import record
from tests.support.setups import Calendar

pytestmark = pytest.mark.virtual_time

TWIN = "running for the same shard"


@pytest.fixture(autouse=True)
async def calendar():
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


async def killed_just_now(database):
    at = int(unix_now())
    await sign(database, Process("killed", 1, (0,), at - 500, at, beats=50))


@pytest.mark.both_databases
async def test_the_doctor_follows_a_bot_from_before_its_start_to_after_its_stop(database, diagnosis):
    assert (await diagnosis()).startswith("note   Bot: not running on this database; no result is saved yet")
    async with heartbeat(Settings(), database):
        await save_race(database, record(1, 11, started_at=int(unix_now()), first_ms=60_000))
        await asyncio.sleep(183)
        assert await diagnosis() == (
            "ok     Bot: running on this database (last heard from 3 seconds ago); "
            "last saved a result 2 minutes ago"
        )
    assert (await diagnosis()).startswith("note   Bot: not running")


async def test_a_killed_bot_soon_counts_as_stopped(database, diagnosis):
    await killed_just_now(database)
    await asyncio.sleep(26)
    assert "not running on this database (last heard from 26 seconds ago)" in await diagnosis()


@pytest.mark.both_databases
async def test_a_restart_after_a_kill_or_a_stop_is_no_second_process(database, diagnosis, caplog):
    await killed_just_now(database)
    await asyncio.sleep(1)
    for running_s in 1, 11:
        async with heartbeat(Settings(), database):
            await asyncio.sleep(running_s)
            assert "Two" not in await diagnosis()
        assert "not running" in await diagnosis()
    assert TWIN not in caplog.text


@pytest.mark.both_databases
async def test_two_processes_are_a_fault_and_afterwards_a_note(database, diagnosis, caplog):
    async with heartbeat(Settings(), database):
        await asyncio.sleep(7)
        async with heartbeat(Settings(), database):
            await asyncio.sleep(4)
            assert f"FAULT  Bot: Two processes are {TWIN}" in await diagnosis()
            await asyncio.sleep(60)
        assert caplog.text.count(f"A second process is {TWIN}") == 2
        assert "note   Bot: Two processes ran for the same shard" in await diagnosis()
    await asyncio.sleep(86_400)
    assert "Two" not in await diagnosis()


async def test_an_overlap_between_two_beats_is_noticed_by_both(database, caplog):
    old = heartbeat(Settings(), database)
    await old.__aenter__()
    await asyncio.sleep(1)
    async with heartbeat(Settings(), database):
        await asyncio.sleep(1)
        await old.__aexit__(None, None, None)
        await asyncio.sleep(10)
    assert f"A second process is {TWIN}" in caplog.text
    assert f"A second process was {TWIN}" in caplog.text


@pytest.mark.parametrize(
    ("count", "ids", "is_twin"),
    [
        (4, "2,3", False),
        (4, "1,2", True),
        (None, None, True),
        (4, None, True),
        (8, "5", True),
        (8, "6", False),
    ],
)
async def test_only_a_shared_server_makes_a_twin(database, caplog, count, ids, is_twin):
    first, second = Settings(shard_count=4, shard_ids="0,1"), Settings(shard_count=count, shard_ids=ids)
    async with heartbeat(first, database), heartbeat(second, database):
        await asyncio.sleep(21)
    assert (TWIN in caplog.text) == is_twin


async def test_a_stuck_database_delays_no_start_and_a_stop_by_a_second(database):
    async with database.transaction():
        began = now()
        async with heartbeat(Settings(), database):
            assert now() == began
        assert now() - began == pytest.approx(1)


async def test_it_beats_again_after_an_outage(database, diagnosis, monkeypatch):
    def fail():
        raise StorageError("down")

    async with heartbeat(Settings(), database):
        with monkeypatch.context() as outage:
            outage.setattr(database, "transaction", fail)
            await asyncio.sleep(35)
        await asyncio.sleep(10)
        assert (await diagnosis()).startswith("ok     Bot: running")


@pytest.mark.both_databases
async def test_a_crash_loop_leaves_few_rows_and_the_first_dates_the_database(database):
    for start in range(1, PROCESSES_KEPT + 10):
        await sign(database, Process(str(start), 1, (0,), start, start))
    async with heartbeat(Settings(), database):
        await asyncio.sleep(1)
    used = await activity(database, unix_now())
    assert (len(used.processes), used.first_used_at) == (PROCESSES_KEPT + 1, 1)


@pytest.mark.both_databases
async def test_a_copy_has_no_running_bot_and_a_target_that_one_has_run_on_is_empty(
    database, database_url, diagnosis
):
    target = f"sqlite:///{Path('copy.db').absolute()}"
    async with open_database(target) as tried, heartbeat(Settings(), tried):
        pass
    async with heartbeat(Settings(), database):
        await save_race(database, record(1, 11))
        await copy_db(database_url, target)
        assert "not running" in await diagnosis(target)
