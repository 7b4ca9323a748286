"""Where a database is, from its URL, and what to tell the host when it cannot be used."""

import os
import re
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urlsplit

from bot.errors import HostError
from bot.storage.database import Database, StorageError
from bot.storage.sqlite import Sqlite

SQLITE_PREFIX = "sqlite:///"
_SCHEME = re.compile(r"\A(sqlite|postgres|postgresql)(?:\+\w+)?:", re.IGNORECASE)
"""Other programs' URLs name their driver, as in `postgresql+asyncpg:`."""
_MALFORMED = (
    "The PostgreSQL URL is malformed; write it as postgresql://user:password@host:5432/database, "
    "with any @ / ? # or % in the password percent-encoded (@ is %40)."
)


@dataclass(frozen=True, slots=True)
class SqliteFile:
    path: Path
    advice = "check the path, that its folder exists and that this user may read and write there"

    def __str__(self) -> str:
        return str(self.path)

    async def open(self, as_is: bool) -> Database:
        try:
            if as_is:
                self.path.stat()  # or SQLite would create it
            elif not self.path.exists():
                self.path.touch(0o600)
        except OSError as error:
            raise StorageError(error.strerror) from error
        return await Sqlite.open(self.path, as_is=as_is)


@dataclass(frozen=True, slots=True)
class PostgresServer:
    url: str = field(repr=False)
    advice = (
        "check that PostgreSQL is running, that the URL's host, database, user, password and any "
        "certificate file are right, and that the user owns the database"
    )

    def __str__(self) -> str:
        parts = urlsplit(self.url)
        return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"

    async def open(self, as_is: bool) -> Database:
        if not find_spec("asyncpg"):
            raise HostError(
                f"PostgreSQL needs the postgres extra; run: {sys.executable} -m pip install asyncpg"
            )
        from bot.storage.postgres import Postgres

        try:
            return await Postgres.open(self.url)
        except (ValueError, OverflowError):  # its text may quote a piece of the password
            raise HostError(_MALFORMED) from None


DatabaseLocation = SqliteFile | PostgresServer


def typed_path(text: str) -> Path:
    return Path(os.path.expanduser(text))  # noqa: PTH111 - Path's own fails on a name like ~races.db


def locate(url: str) -> DatabaseLocation:
    url = _SCHEME.sub(lambda scheme: f"{scheme[1].lower()}:", url)
    if url.startswith(("postgresql://", "postgres://")):
        if not _has_clear_credentials(url):
            raise HostError(_MALFORMED)
        return PostgresServer(url)
    if not url.startswith(SQLITE_PREFIX) or url.removeprefix(SQLITE_PREFIX) in ("", ":memory:"):
        raise HostError(
            "A DATABASE_URL is either sqlite:///treasure-race.db (four slashes for an absolute path) "
            "or postgresql://user:password@host/database; write it as one of those."
        )
    path = url.removeprefix(SQLITE_PREFIX)
    if "?" in path:
        raise HostError(
            "An SQLite DATABASE_URL takes no options; remove the ? and all that follows it. "
            "If a file has those options in its name, it holds your results: rename it likewise."
        )
    return SqliteFile(typed_path(path))


@asynccontextmanager
async def connected(location: DatabaseLocation, *, as_is: bool = False) -> AsyncIterator[Database]:
    """The database, not migrated. With `as_is`, an SQLite file is neither created nor switched to WAL."""
    with advising(location):
        database = await location.open(as_is)
    try:
        yield database
    finally:
        await database.close()


@contextmanager
def advising(location: DatabaseLocation) -> Iterator[None]:
    try:
        yield
    except StorageError as error:
        raise HostError(f"Cannot use the database {location} ({error}); {location.advice}.") from error


def _has_clear_credentials(url: str) -> bool:
    """Otherwise a piece of the password would be taken for the host or the database, and be shown."""
    try:
        parts = urlsplit(url)
        hosts = parts.netloc.rpartition("@")[2].split(",")
        for host in hosts:
            _ = urlsplit(f"//{host}").port  # fails on a password with no @host after it
        return url.count("@") == parts.netloc.count("@") <= 1 and (len(hosts) == 1 or all(hosts))
    except ValueError:
        return False
