"""From `DATABASE_URL` to a database that is ready for use."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.errors import HostError
from bot.storage.activity import PROCESSES_ADDED_IN
from bot.storage.backup import back_up_before_migrating
from bot.storage.database import Database, StorageError
from bot.storage.database_location import DatabaseLocation, SqliteFile, advising, connected, locate
from bot.storage.schema import apply_migrations, bundled_migrations, tables_at, writable_version
from bot.storage.sqlite import require_recent_sqlite

log = logging.getLogger(__name__)


@asynccontextmanager
async def open_database(url: str) -> AsyncIterator[Database]:
    """Opens the database, creating it, or backing it up and migrating it, as needed."""
    async with open_for_handover(url) as database:
        await migrate(database, locate(url))
        yield database


@asynccontextmanager
async def open_for_handover(url: str) -> AsyncIterator[Database]:
    """Open the database in the format that it has, as an older version may still be playing on it.

    Only one that is too old to list its processes is migrated at once.
    """
    location = locate(url)
    if isinstance(location, SqliteFile):
        require_recent_sqlite()
    async with connected(location) as database:
        with advising(location):
            async with database.maintenance() as transaction:
                version = await writable_version(transaction)
        if version < PROCESSES_ADDED_IN:
            await migrate(database, location)
        yield database


async def migrate(database: Database, location: DatabaseLocation) -> None:
    """Back the database up and bring it to the newest format, unless it has that."""
    with advising(location):
        await _migrate(database, location)


async def _migrate(database: Database, location: DatabaseLocation) -> None:
    migrations = bundled_migrations()
    newest = len(migrations)
    # One transaction for all, so that a process that starts beside this one finds none half done.
    async with database.maintenance() as transaction:
        version = await writable_version(transaction)
        if version == newest:
            return
        backup = await back_up_before_migrating(database, location, version) if version else None
        try:
            await apply_migrations(transaction, migrations, version)
        except StorageError as error:
            if backup:  # nothing has changed, and each restart would add another
                backup.unlink()
            raise HostError(
                f"Migrating {location} to format {newest} failed ({error}), and nothing was changed; "
                "fix that and start again."
            ) from error
    log.info("Database migrated to format %d", newest)
    if version:
        try:
            await database.tune(tables_at(newest))
        except StorageError as error:
            log.warning(
                "The leaderboards may be slow until you run VACUUM ANALYZE, which failed here: %s", error
            )
