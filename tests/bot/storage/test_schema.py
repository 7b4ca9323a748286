import asyncio
import sqlite3
from pathlib import Path

import pytest

from bot.errors import HostError
from bot.hosting import data
from bot.storage import opening
from bot.storage.backup import back_up
from bot.storage.database import StorageError
from bot.storage.database_location import SqliteFile, connected, locate
from bot.storage.leaderboards import Rankings
from bot.storage.opening import open_database
from bot.storage.races import load_race
from bot.storage.schema import (
    apply_migrations,
    bundled_migrations,
    known_version,
    writable_version,
)
from game.modes import Kind, RaceSettings
from tests.support.records import GUILD, contents, record, with_header, write_in_first_format

on_both = pytest.mark.both_databases


@pytest.fixture
async def first_format(database_url):
    """The contents of a database of format 1 that holds a race."""
    async with connected(locate(database_url)) as database:
        async with database.maintenance() as transaction:
            await apply_migrations(transaction, bundled_migrations()[:1], await writable_version(transaction))
            await write_in_first_format(transaction, record(1, 11, 12))
        return await contents(database)


async def unmigrated(location):
    async with connected(location, as_is=True) as database:
        return await contents(database)


async def start(url):
    async with open_database(url) as database:
        return await known_version(database)


@on_both
async def test_old_data_is_backed_up_once_and_then_opens_whole(database_url, first_format):
    await start(database_url)
    async with open_database(database_url) as database:
        assert await load_race(database, GUILD, 1) == record(1, 11, 12)
        assert (await Rankings(database, GUILD, 11).wins(RaceSettings())).own.score == 1
    [backup] = Path().glob("*.bak")
    assert await unmigrated(SqliteFile(backup)) == first_format


@on_both
async def test_a_new_database_needs_no_backup(database_url):
    assert await start(database_url) == len(bundled_migrations())
    assert not list(Path().glob("*.bak"))


@on_both
async def test_a_failed_migration_leaves_nothing_behind(database_url, first_format, monkeypatch):
    broken = "CREATE TABLE extra (id INTEGER); -- a comment; with a semicolon\nNOT SQL;"
    monkeypatch.setattr(opening, "bundled_migrations", lambda: [*bundled_migrations(), broken])
    with pytest.raises(HostError, match=r'Migrating .* failed .*"NOT"'):
        await start(database_url)
    assert not list(Path().glob("*.bak"))
    assert await unmigrated(locate(database_url)) == first_format
    async with connected(locate(database_url)) as database:
        with pytest.raises(StorageError):
            await database.fetch("SELECT * FROM extra")


@pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
async def test_nothing_is_migrated_without_a_backup(database_url, first_format, monkeypatch, tmp_path):
    (tmp_path / "gone").mkdir()
    monkeypatch.chdir("gone")
    (tmp_path / "gone").rmdir()
    with pytest.raises(HostError, match="Cannot write the backup"):
        await start(database_url)
    assert await unmigrated(locate(database_url)) == first_format


@on_both
async def test_a_database_from_a_newer_version_is_refused(database_url, database):
    async with database.transaction() as transaction:
        await transaction.execute("INSERT INTO schema_versions VALUES (99)")
    with pytest.raises(HostError, match="newer Treasure Race"):
        await start(database_url)


async def test_too_old_an_sqlite_migrates_nothing_but_can_be_backed_up(
    database_url, first_format, monkeypatch
):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(HostError, match=r"has SQLite 3\.34\.1, and the bot needs 3\.35"):
        await start(database_url)
    await data.backup(database_url, Path("races.bak"))
    assert await unmigrated(SqliteFile(Path("races.bak"))) == first_format


@on_both
async def test_processes_that_start_together_migrate_once(database_url, first_format):
    assert await asyncio.gather(*(start(database_url) for _ in range(3))) == [len(bundled_migrations())] * 3
    assert len(list(Path().glob("*.bak"))) == 1


@on_both
@pytest.mark.parametrize("version", [1, 2, 3])
async def test_races_from_before_kinds_get_theirs(database_url, version):
    race, daily = (
        record(1, 11, 12),
        with_header(record(2, 11), settings=RaceSettings("big maze", "daily", kind=Kind.DAILY)),
    )
    async with connected(locate(database_url)) as database, database.maintenance() as transaction:
        await apply_migrations(
            transaction, bundled_migrations()[:version], await writable_version(transaction)
        )
        for saved in race, daily:
            await write_in_first_format(transaction, saved)
    async with open_database(database_url) as database:
        assert [await load_race(database, GUILD, race_id) for race_id in (1, 2)] == [race, daily]
        for table in "races", "results":
            kinds = await database.fetch(f"SELECT DISTINCT difficulty, kind FROM {table} ORDER BY kind")
            assert kinds == [("daily", "daily"), (race.header.settings.difficulty, "race")]


@pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
async def test_an_upgrade_leaves_postgres_vacuumed_and_analysed(database_url, first_format):
    async with open_database(database_url) as database:
        done = "SELECT vacuum_count, analyze_count FROM pg_stat_user_tables WHERE relname = 'results'"
        assert await database.fetch(done) == [(1, 1)]


async def test_a_backup_from_postgres_has_every_index(database, postgres):
    async with open_database(postgres.new_database()) as source:
        await back_up(source, Path("races.bak"))
    indexes = "SELECT sql FROM sqlite_master WHERE type = 'index' ORDER BY name"
    async with connected(SqliteFile(Path("races.bak")), as_is=True) as backup:
        assert await backup.fetch(indexes) == await database.fetch(indexes)
