"""Backups. Each is one SQLite file, whichever kind of database it came from."""

import logging
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.errors import HostError
from bot.storage.copying import copy_database
from bot.storage.database import Database, StorageError
from bot.storage.location import Location, SqliteFile
from bot.storage.sqlite import Sqlite

log = logging.getLogger(__name__)


async def back_up(database: Database, file: Path) -> None:
    """The file gets its name only once it is whole, and only its owner may read it."""
    try:
        if file.exists():
            raise HostError(
                f"{file} already exists, and a backup overwrites nothing; give a new file's name."
            )
        with TemporaryDirectory(prefix=f"{file.name}.unfinished-", dir=file.parent) as folder:
            draft = Path(folder, "draft.db")
            await _write(database, draft)
            draft.chmod(0o600)
            draft.rename(file)
    except (OSError, StorageError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise HostError(
            f"Cannot write the backup {file} ({cause}); check that the database still answers, "
            "that the folder exists and has room, and that this user may write there."
        ) from error


async def back_up_before_migrating(database: Database, location: Location, version: int) -> Path:
    """Beside an SQLite file, and otherwise in the current folder."""
    beside = location.path if isinstance(location, SqliteFile) else Path("treasure-race")
    file = beside.with_name(f"{beside.stem}-format-{version}-{datetime.now(UTC):%Y%m%d-%H%M%S}.bak")
    await back_up(database, file)
    log.info("Backed the database up to %s before migrating it", file)
    return file


async def _write(database: Database, path: Path) -> None:
    if isinstance(database, Sqlite):
        await database.copy_to(path)
        return
    target = await Sqlite.open(path, as_is=True)  # in WAL mode it could not be read from a read-only disk
    try:
        await copy_database(database, target)
    finally:
        await target.close()
