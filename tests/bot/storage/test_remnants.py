"""Deleted people must not live on in the files beside the database."""

import asyncio
import os
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from bot.core.housekeeping import SWEEP_EVERY_S
from bot.errors import HostError
from bot.hosting.data import backup
from bot.storage import sqlite
from bot.storage.backup import back_up_before_migrating
from bot.storage.database_location import locate
from bot.storage.opening import open_database
from bot.storage.privacy import delete_person
from bot.storage.races import save_race
from tests.support.records import record
from tests.support.wire import until

DAY = 86_400
URL = "sqlite:///treasure-race.db"


def is_on_disk(name):
    return any(name in file.read_bytes() for file in Path().glob("treasure-race.db*"))


async def test_a_name_leaves_the_files_once_a_reader_lets_go(monkeypatch):
    monkeypatch.setattr(sqlite, "CHECKPOINT_RETRY_S", 0.01)
    async with open_database(URL) as database:
        await save_race(database, record(1, 11, 12))
        with closing(sqlite3.connect("treasure-race.db", isolation_level=None)) as reader:
            reader.execute("BEGIN")
            reader.execute("SELECT * FROM members").fetchall()
            await delete_person(database, 11, today=1, as_of=0)
            await asyncio.sleep(0.1)
            await save_race(database, record(2, 12))
            assert b"user 11" in Path("treasure-race.db-wal").read_bytes()
            reader.execute("COMMIT")
            await until(lambda: not Path("treasure-race.db-wal").stat().st_size)
            assert not is_on_disk(b"user 11")
            assert is_on_disk(b"user 12")


async def test_the_sweep_erases_what_a_stop_left_behind(wire):
    await save_race(wire.database, record(1, 11))
    async with wire.database.transaction() as transaction:
        await transaction.execute("UPDATE members SET name = 'gone'")
    [(_, _, file)] = await wire.database.fetch("PRAGMA database_list")
    assert b"user 11" in Path(f"{file}-wal").read_bytes()
    await asyncio.sleep(SWEEP_EVERY_S + 1)
    assert b"user 11" not in Path(f"{file}-wal").read_bytes()


async def test_an_upgrades_backup_goes_after_30_days_and_the_hosts_stay(wire, monkeypatch):
    async def backups_on(day):
        monkeypatch.setattr("bot.core.housekeeping.unix_now", lambda: time.time() + day * DAY)
        await asyncio.sleep(SWEEP_EVERY_S + 1)
        return {path.name for path in Path().glob("*.bak*")}

    own = (await back_up_before_migrating(wire.database, locate(URL), 10)).name
    killed = f"{own}.unfinished-a_1"
    Path(killed).mkdir()
    Path(killed, "draft.db").touch()
    hosts = {"races.bak", "treasure-race-20200101-120000.bak", f"keep-{own}", f"{own}.gpg"}
    for name in hosts:
        Path(name).touch()
    assert await backups_on(29) == {own, killed, *hosts}
    assert await backups_on(31) == hosts


async def test_a_host_cannot_give_a_backup_a_name_that_would_be_removed(database, database_url):
    with pytest.raises(HostError, match="give another name"):
        await backup(database_url, Path("treasure-race-format-1-20200101-120000.bak"))


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot sync a folder")
async def test_a_backup_is_synced_before_its_rename_and_its_folder_after(database, database_url, monkeypatch):
    file = Path("races.bak")
    synced = []
    monkeypatch.setattr(os, "fsync", lambda opened: synced.append((os.fstat(opened).st_ino, file.exists())))
    await backup(database_url, file)
    assert synced == [(file.stat().st_ino, False), (Path().stat().st_ino, True)]
