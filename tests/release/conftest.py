"""The files in each `format_N` were made by a release. Never edit them or make them again."""

import asyncio
import sqlite3
from contextlib import closing

import asyncpg
import pytest

from bot.demo.offline.conditions import Conditions
from bot.storage.database_location import SqliteFile, locate
from tests.support.releases import RELEASES
from tests.support.wire import INTERNET, bot_on_the_wire


@pytest.fixture(params=RELEASES, ids=str)
def release(request):
    return request.param


async def _load_into_postgres(url, dump):
    connection = await asyncpg.connect(url)
    await connection.execute(dump)
    await connection.close()


@pytest.fixture
def released_url(release, database_url):
    """A database as the release left it, loaded without any of today's code."""
    dump = release.text("database.sql")
    if isinstance(location := locate(database_url), SqliteFile):
        with closing(sqlite3.connect(location.path)) as connection:
            connection.executescript(dump)
    else:
        with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
            runner.run(_load_into_postgres(database_url, dump))
    return database_url


@pytest.fixture
def released_rows(release):
    """By table: its columns and its rows."""
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.executescript(release.text("database.sql"))
        tables = [
            name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        ]
        cursors = {name: connection.execute(f"SELECT * FROM {name}") for name in tables}
        return {name: ([c[0] for c in rows.description], list(rows)) for name, rows in cursors.items()}


@pytest.fixture
async def upgraded(release, released_url):
    """Today's bot on that database. Its tests are marked `virtual_time`."""
    conditions = Conditions(delay=INTERNET, user_installs=True)
    async with bot_on_the_wire(released_url, conditions, starts_at=release.upgraded_at) as wire:
        yield wire
