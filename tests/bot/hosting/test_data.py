"""`backup` and `copy-db`."""

import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.errors import HostError
from bot.hosting.data import backup, copy_db
from bot.storage import copying
from bot.storage.database_location import connected, locate
from bot.storage.opening import open_database
from bot.storage.races import save_race
from tests.support import screen
from tests.support.postgres import PASSWORD
from tests.support.programs import output_at_exit
from tests.support.records import contents, fill_every_table, record
from tests.support.wire import ANN, BOB, quickly, until


async def stored_at(url):
    async with open_database(url) as database:
        return await contents(database)


async def test_moving_to_postgres_keeps_every_row(database, database_url, postgres, monkeypatch, capsys):
    monkeypatch.setattr(copying, "BATCH_ROWS", 2)
    await fill_every_table(database)
    target = postgres.new_database()
    await copy_db(database_url, target)
    assert await stored_at(target) == await contents(database)
    assert all((await contents(database)).values())
    output = capsys.readouterr().out
    total = len((await contents(database))["results"])
    assert all(f"results: {done} of {total} rows\n" in output for done in (2, 4, total))
    assert f"Copied {sum(map(len, (await contents(database)).values()))} rows" in output
    assert PASSWORD not in output


@pytest.mark.both_databases
async def test_a_target_with_data_is_refused_and_left_alone(database, database_url):
    async with open_database("sqlite:///source.db") as source:
        await fill_every_table(source)
    await save_race(database, record(9, 99))
    before = await contents(database)
    with pytest.raises(HostError, match="already holds data"):
        await copy_db("source.db", database_url)
    assert await contents(database) == before


async def test_rows_that_go_missing_undo_the_copy(database, database_url):
    await fill_every_table(database)
    async with open_database("sqlite:///target.db") as target, target.transaction() as transaction:
        await transaction.execute("CREATE TRIGGER t BEFORE INSERT ON ratings BEGIN SELECT RAISE(IGNORE); END")
    with pytest.raises(HostError, match="Only 0 of the 5 rows of ratings"):
        await copy_db(database_url, "target.db")
    assert not any((await stored_at("sqlite:///target.db")).values())


@pytest.mark.parametrize("name", ["missing.db", "empty.db", "notes.txt"])
async def test_a_source_that_is_not_the_bots_creates_nothing(name):
    Path("empty.db").touch()
    Path("notes.txt").write_text("my notes " * 100)
    for work in copy_db(name, "new.db"), backup(f"sqlite:///{name}", Path("new.db")):
        with pytest.raises(HostError, match=name):
            await work
    assert sorted(file.name for file in Path().iterdir()) == ["empty.db", "notes.txt"]


@pytest.mark.parametrize(("file", "cause"), [("taken", "already exists"), ("no/folder", "No such file")])
async def test_a_backup_that_cannot_be_written(database, database_url, file, cause):
    Path("taken").write_text("mine")
    with pytest.raises(HostError, match=cause):
        await backup(database_url, Path(file))
    assert Path("taken").read_text() == "mine"


@pytest.mark.both_databases
async def test_a_backup_amid_writes_holds_whole_races(database, database_url):
    async def keep_saving():
        for race_id in range(2, 40):
            await save_race(database, record(race_id, 11, 12))

    await save_race(database, record(1, 11, 12))
    saving = asyncio.create_task(keep_saving())
    await backup(database_url, Path("now.bak"))
    await saving
    async with connected(locate("sqlite:///now.bak")) as copy:
        tables = await contents(copy)
    assert 2 * len(tables["races"]) == len(tables["results"]) == len(tables["rating_changes"]) > 0


@pytest.mark.both_databases
async def test_a_backup_taken_during_a_race_is_restored_as_the_manual_says(offline, database_url, request):
    async with offline.bot_process(database_url, "run"):
        await until(lambda: offline.discord.gateway.shards)
        board = await offline.start_race(ANN, BOB, difficulty="easy")
        await offline.solve(ANN, board, quickly)
        await until(lambda: "🥇" in screen.text(board.body))
        async with offline.bot_process(database_url, "backup", "races.bak") as backing_up:
            assert "Backed up" in await output_at_exit(backing_up)
        await offline.solve(BOB, board, quickly)
        assert "Bob · **" in await offline.until_saved(board)
    await until(lambda: not offline.discord.gateway.shards)

    on_sqlite = database_url.startswith("sqlite")
    restored = "sqlite:///restored.db" if on_sqlite else request.getfixturevalue("postgres").new_database()
    async with offline.bot_process(restored, "copy-db", "races.bak", restored) as restoring:
        assert "count matches" in await output_at_exit(restoring)
    async with offline.bot_process(restored, "run"):
        await until(lambda: offline.discord.gateway.shards)
        ranking = screen.text((await offline.slash(BOB, "leaderboard")).body)
    assert "Ann" in ranking
    assert "Bob · " not in ranking
    assert "Bob: not ranked yet" in ranking


@pytest.mark.parametrize(
    "typed",
    [
        "host=127.0.0.1 password=hush",
        "postgresql//racer:hush@127.0.0.1/races",
        "postgresql://racer:hush/races",
    ],
)
async def test_a_mistyped_address_is_no_file_name_and_is_not_repeated(database, database_url, typed):
    with pytest.raises(HostError, match="postgresql://user:password@host") as caught:
        await copy_db(database_url, typed)
    assert "hush" not in str(caught.value)


@pytest.mark.both_databases
async def test_a_backup_needs_no_side_files_and_a_copy_is_private(database, database_url):
    await backup(database_url, Path("~races.bak"))
    with closing(sqlite3.connect("~races.bak")) as copy:
        assert copy.execute("PRAGMA journal_mode").fetchone() == ("delete",)
    await copy_db("~races.bak", "restored.db")
    assert Path("restored.db").stat().st_mode & 0o777 == 0o600
