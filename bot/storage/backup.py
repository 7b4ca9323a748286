"""Backups. Each is one SQLite file, whichever kind of database it came from."""

import errno
import logging
import os
import re
import shutil
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.errors import HostError
from bot.storage.copying import copy_database
from bot.storage.database import Database, StorageError
from bot.storage.database_location import DatabaseLocation, SqliteFile
from bot.storage.sqlite import Sqlite

log = logging.getLogger(__name__)

UPGRADE_BACKUP_KEPT = timedelta(days=30)
_STAMP = "%Y%m%d-%H%M%S"
_UPGRADE_BACKUP = re.compile(r"(?P<stem>.*)-format-\d+-(?P<stamp>\d{8}-\d{6})\.bak(\.unfinished-\w+)?")
"""Or the folder that a kill leaves of one."""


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
            _sync(draft)
            draft.rename(file)
        _sync_folder(file.parent)
    except (OSError, StorageError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise HostError(
            f"Cannot write the backup {file} ({cause}); check that the database still answers, "
            "that the folder exists and has room, and that this user may write there."
        ) from error


async def back_up_before_migrating(database: Database, location: DatabaseLocation, version: int) -> Path:
    beside = _upgrade_backups_namesake(location)
    file = beside.with_name(f"{beside.stem}-format-{version}-{datetime.now(UTC):{_STAMP}}.bak")
    await back_up(database, file)
    log.info("Backed the database up to %s before migrating it", file)
    return file


def is_named_like_an_upgrade_backup(file: Path) -> bool:
    return bool(_UPGRADE_BACKUP.fullmatch(file.name))


def remove_old_upgrade_backups(location: DatabaseLocation, at: float) -> None:
    """They hold people who have since deleted their data. A backup under any other name is the host's."""
    beside = _upgrade_backups_namesake(location)
    due = f"{datetime.fromtimestamp(at, UTC) - UPGRADE_BACKUP_KEPT:{_STAMP}}"
    for path in beside.parent.glob("*-format-*"):
        name = _UPGRADE_BACKUP.fullmatch(path.name)
        if not name or name["stem"] != beside.stem or name["stamp"] > due:
            continue
        try:
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink(missing_ok=True)
        except OSError as error:
            log.warning("Cannot remove the old backup %s (%s); remove it yourself", path, error.strerror)
        else:
            log.info("Removed %s, the backup of an upgrade over %d days ago", path, UPGRADE_BACKUP_KEPT.days)


def _upgrade_backups_namesake(location: DatabaseLocation) -> Path:
    """They lie beside an SQLite file, and otherwise in the current folder."""
    return location.path if isinstance(location, SqliteFile) else Path("treasure-race")


def _sync(file: Path) -> None:
    with file.open("r+b") as opened:
        os.fsync(opened.fileno())


def _sync_folder(folder: Path) -> None:
    """Or a power cut could undo a rename. Windows and some network disks have no way to."""
    if sys.platform == "win32":
        return
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    except OSError as error:
        if error.errno != errno.EINVAL:
            raise
    finally:
        os.close(descriptor)


async def _write(database: Database, path: Path) -> None:
    if isinstance(database, Sqlite):
        await database.copy_to(path)
        return
    target = await Sqlite.open(path, as_is=True)  # in WAL mode it could not be read from a read-only disk
    try:
        await copy_database(database, target)
    finally:
        await target.close()
