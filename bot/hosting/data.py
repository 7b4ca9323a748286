"""`treasure-race backup` and `treasure-race copy-db`. Neither changes the database that it reads."""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from bot.errors import HostError
from bot.storage.backup import back_up, is_named_like_an_upgrade_backup
from bot.storage.copying import copy_database
from bot.storage.database import Database, StorageError
from bot.storage.database_location import DatabaseLocation, SqliteFile, connected, locate, typed_path
from bot.storage.schema import known_version


async def backup(database_url: str, file: Path) -> None:
    if is_named_like_an_upgrade_backup(file):
        raise HostError(f"{file} is named like the bot's own backups, which it removes; give another name.")
    location = locate(database_url)
    async with _reading(location) as database:
        await back_up(database, file)
    print(f"Backed up {location} to {file}.")


async def copy_db(typed_source: str, typed_target: str) -> None:
    origin, destination = _url_or_file(typed_source), _url_or_file(typed_target)
    async with _reading(origin) as source, connected(destination) as target:
        try:
            rows = await copy_database(source, target, _show_progress)
        except StorageError as error:
            raise HostError(
                f"The copy failed ({error}) and nothing was kept; fix that and try again."
            ) from error
    print(f"Copied {rows:,} rows from {origin} to {destination}, and every table's count matches.")


@asynccontextmanager
async def _reading(location: DatabaseLocation) -> AsyncIterator[Database]:
    async with connected(location, as_is=True) as database:
        try:
            await known_version(database)
        except StorageError as error:
            raise HostError(
                f"Cannot read Treasure Race's data in {location} ({error}); "
                "check that it is the bot's database."
            ) from error
        yield database


def _url_or_file(typed: str) -> DatabaseLocation:
    """A mistyped address must not become a file's name, password and all."""
    is_address = re.search(r"://|:.*@|^(sqlite|postgres|postgresql):|\b(host|dbname|password)=", typed)
    return locate(typed) if is_address else SqliteFile(typed_path(typed))


def _show_progress(table: str, copied: int, total: int) -> None:
    print(f"{table}: {copied:,} of {total:,} rows", flush=True)
