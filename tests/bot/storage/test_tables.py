"""Every table that the database has is backed up, exported, deleted and purged, or says why not."""

from pathlib import Path

import pytest

from bot.storage.backup import back_up
from bot.storage.database_location import SqliteFile, connected
from bot.storage.privacy import delete_person, delete_server
from bot.storage.sqlite import Sqlite
from bot.storage.tables import TABLES, Exempt
from game.daily import day_of
from tests.support.people import exported_rows
from tests.support.records import CHAT, GUILD, NOON, fill_every_table

pytestmark = pytest.mark.both_databases

PERSON = 11
BOOKKEEPING = "schema_versions", "processes"
NOT_PERSONAL = {table.name for table in TABLES if isinstance(table.personal, Exempt)}
NOT_PURGED = {table.name for table in TABLES if isinstance(table.purge, Exempt)}
NOT_EXPORTED = {
    "user_id": "It is the same in every row.",
    "rating_changes.seat": "The race's row of results has it.",
    "level_changes.seat": "The race's row of results has it.",
    "level_changes.turn": "It only puts the rows in order.",
    "rating_changes.turn": "It numbers the server's races.",
    "rating_changes.alias": "It is empty until the person is deleted.",
    "rating_changes.keeps_gain": "It says which rule gave the exported figures.",
}


async def everything(database):
    """Each table's rows as dictionaries. The engine says which tables there are, not the source."""
    if isinstance(database, Sqlite):
        listing = """SELECT tables.name, columns.name
            FROM sqlite_master tables, pragma_table_info(tables.name) columns WHERE tables.type = 'table'"""
    else:
        listing = """SELECT table_name, column_name FROM information_schema.columns
            WHERE table_schema = current_schema()"""
    listed, found = await database.fetch(listing), {}
    for table in {table for table, _ in listed} - set(BOOKKEEPING):
        columns = sorted(column for owner, column in listed if owner == table)
        rows = sorted(await database.fetch(f"SELECT {', '.join(columns)} FROM {table}"), key=repr)
        found[table] = [dict(zip(columns, row, strict=True)) for row in rows]
    return found


def naming(rows, *values):
    return [row for row in rows if set(values) & set(row.values())]


@pytest.fixture
async def stored(database):
    await fill_every_table(database)
    found = await everything(database)
    assert not [table for table, rows in found.items() if not rows], "add rows in fill_every_table"
    return found


async def test_a_backup_holds_every_table(database, stored):
    assert set(stored) == {table.name for table in TABLES}, "declare it in bot/storage/tables.py"
    await back_up(database, Path("backup.db"))
    async with connected(SqliteFile(Path("backup.db")), as_is=True) as backup:
        assert await everything(backup) == stored


async def test_an_export_holds_all_of_a_persons_rows_and_columns(database, stored):
    export = await exported_rows(database, PERSON)
    assert set(export) == set(stored) - NOT_PERSONAL
    for table, exported in export.items():
        own = [
            {key: value for key, value in row.items() if not {key, f"{table}.{key}"} & set(NOT_EXPORTED)}
            for row in stored[table]
            if row["user_id"] == PERSON
        ]
        assert own, f"give the person a row of {table} in fill_every_table"
        assert len(exported) == len(own), table
        assert all(row in exported for row in own), table


async def test_deleting_a_person_leaves_them_in_no_table_but_the_bans(database, stored):
    await delete_person(database, PERSON, day_of(NOON), as_of=0)
    for table, rows in (await everything(database)).items():
        assert bool(naming(rows, PERSON, f"user {PERSON}")) is (table == "bans"), table
        assert naming(rows, 12) == naming(stored[table], 12), table
        if table in NOT_PERSONAL:
            assert "user_id" not in stored[table][0], f"{table} is personal"


async def test_deleting_a_place_leaves_it_in_no_table_and_others_as_they_were(database, stored):
    for table in set(stored) - NOT_PURGED:
        assert naming(stored[table], GUILD, CHAT), f"give a place a row of {table} in fill_every_table"
    await delete_server(database, GUILD, day_of(NOON))
    for table, rows in (await everything(database)).items():
        assert rows == [row for row in stored[table] if GUILD not in row.values()], table
    await delete_server(database, CHAT, day_of(NOON))
    assert not [table for table, rows in (await everything(database)).items() if naming(rows, CHAT)]
