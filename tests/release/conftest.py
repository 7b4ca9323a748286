"""The files in `format_2` were made by the release at 0da736e. Never edit them or make them again."""

import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path

import asyncpg
import pytest

from bot.storage.location import SqliteFile, locate
from tests.support.wire import bot_on_the_wire

DUMP = (Path(__file__).parent / "format_2/database.sql").read_text(encoding="utf-8")


async def _load_into_postgres(url):
    connection = await asyncpg.connect(url)
    await connection.execute(DUMP)
    await connection.close()


@pytest.fixture
def released_url(database_url):
    """A database as the release left it, loaded without any of today's code."""
    if isinstance(location := locate(database_url), SqliteFile):
        with closing(sqlite3.connect(location.path)) as connection:
            connection.executescript(DUMP)
    else:
        with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
            runner.run(_load_into_postgres(database_url))
    return database_url


@pytest.fixture
def released_rows():
    """By table: its columns and its rows."""
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.executescript(DUMP)
        tables = [
            name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        ]
        cursors = {name: connection.execute(f"SELECT * FROM {name}") for name in tables}
        return {name: ([c[0] for c in rows.description], list(rows)) for name, rows in cursors.items()}


@pytest.fixture
async def upgraded(released_url):
    """Today's bot on that database."""
    async with bot_on_the_wire(released_url) as wire:
        yield wire
