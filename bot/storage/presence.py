"""A file beside an SQLite database that a process keeps locked for as long as it lives.

The system frees the lock when the process dies, so its successor need not wait for a silence. SQLite takes
the lock, which therefore works wherever the database's own locks do.
"""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from bot.storage.database import StorageError


class Presence:
    def __init__(self, database: Path, process_id: str) -> None:
        database = database.resolve()
        self._file = database.with_name(f"{database.name}-running-{process_id}")
        self._lock: sqlite3.Connection | None = None

    def hold(self) -> None:
        if self._lock:
            return
        try:
            self._lock = sqlite3.connect(self._file, timeout=0, isolation_level=None)
            self._lock.execute("PRAGMA journal_mode = OFF")
            self._lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            self.remove()
            raise StorageError(str(error)) from error

    def is_held(self) -> bool | None:
        """Whether its process lives. None if that is unknown, as when a restored database has no file."""
        try:
            with closing(sqlite3.connect(f"{self._file.as_uri()}?mode=ro", timeout=0, uri=True)) as probe:
                probe.execute("PRAGMA schema_version")
        except sqlite3.Error as error:
            return True if error.sqlite_errorcode == sqlite3.SQLITE_BUSY else None
        return False

    def release(self) -> None:
        """Leave the file unlocked, as a death would."""
        if self._lock:
            self._lock.close()
            self._lock = None

    def remove(self) -> None:
        self.release()
        with suppress(OSError):  # an empty file that stays does no harm
            self._file.unlink()
