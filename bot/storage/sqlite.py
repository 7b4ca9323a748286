"""SQLite, with one connection that writes and one that reads."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from pathlib import Path
from typing import Self

import aiosqlite

from bot.errors import HostError
from bot.storage.database import Row, Snapshot, StorageError, Transaction, Value

BUSY_TIMEOUT_S = 1.0
CHECKPOINT_WAIT_MS = 50
"""For readers to finish. Every write waits meanwhile."""
CHECKPOINT_RETRY_S = 2.0
OLDEST_VERSION = 3, 35
"""It brought RETURNING and MATERIALIZED."""
_WRITER_PRAGMAS = (
    "journal_mode = WAL",  # reads run beside a write
    "synchronous = FULL",  # a commit survives a power cut
    "foreign_keys = ON",
    "secure_delete = ON",  # overwrites what people have asked to have deleted
)


def require_recent_sqlite() -> None:
    """An older one would migrate the database and run races, and then fail at `/stats` and cups."""
    if sqlite3.sqlite_version_info < OLDEST_VERSION:
        found, needed = (".".join(map(str, one)) for one in (sqlite3.sqlite_version_info, OLDEST_VERSION))
        raise HostError(
            f"This Python has SQLite {found}, and the bot needs {needed} or newer; use a Python with "
            "a newer SQLite or the Docker image, or move to PostgreSQL with `treasure-race copy-db`."
        )


@contextmanager
def _as_storage_error() -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        raise StorageError(str(error)) from error


def _numbered(sql: str) -> str:
    """Write a statement's parameters as SQLite numbers them."""
    return sql.replace("$", "?")


class _OnTheLoop:
    """Runs a connection's statements where they are called, while its thread is idle.

    A trip to the thread and back costs more than a small statement, and in a busy process takes a hundred
    times as long. A save makes a dozen, and every other save waits for them.
    """

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    async def fetch(self, sql: str, *values: Value) -> Sequence[Row]:
        with _as_storage_error():
            return self._connection.execute(_numbered(sql), values).fetchall()

    async def execute(self, sql: str, *values: Value) -> None:
        await self.fetch(sql, *values)

    async def execute_many(self, sql: str, rows: Iterable[Sequence[Value]]) -> None:
        with _as_storage_error():
            self._connection.executemany(_numbered(sql), rows)


class _Connection:
    """Runs a connection's statements in a thread of its own."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.raw = aiosqlite.Connection(lambda: connection, iter_chunk_size=1)
        self.on_the_loop = _OnTheLoop(connection)

    async def fetch(self, sql: str, *values: Value) -> Sequence[Row]:
        with _as_storage_error():
            return list(await self.raw.execute_fetchall(_numbered(sql), values))

    async def execute(self, sql: str, *values: Value) -> None:
        await self.fetch(sql, *values)

    async def execute_many(self, sql: str, rows: Iterable[Sequence[Value]]) -> None:
        with _as_storage_error():
            await self.raw.executemany(_numbered(sql), list(rows))

    async def batches(self, sql: str, size: int) -> AsyncIterator[Sequence[Row]]:
        with _as_storage_error():
            cursor = await self.raw.execute(sql)
            while rows := await cursor.fetchmany(size):
                yield list(rows)


async def _connect(path: Path, closing: AsyncExitStack) -> _Connection:
    with _as_storage_error():
        opened = sqlite3.connect(path, timeout=BUSY_TIMEOUT_S, isolation_level=None, check_same_thread=False)
    connection = _Connection(opened)
    await closing.enter_async_context(connection.raw)
    return connection


class Sqlite:
    def __init__(self, path: Path, writer: _Connection, reader: _Connection) -> None:
        self._path = path
        self._writer, self._reader = writer, reader
        self._writing = asyncio.Lock()
        self.on_delivery_queued: Callable[[], None] | None = None
        self._erasing: asyncio.Task[None] | None = None

    @classmethod
    async def open(cls, path: Path, *, as_is: bool = False) -> Self:
        async with AsyncExitStack() as on_failure:
            writer = await _connect(path, on_failure)
            for pragma in () if as_is else _WRITER_PRAGMAS:
                await writer.execute(f"PRAGMA {pragma}")
            database = cls(path, writer, await _connect(path, on_failure))
            on_failure.pop_all()
        return database

    async def fetch(self, sql: str, *values: Value) -> Sequence[Row]:
        return await self._reader.fetch(sql, *values)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        async with self._writing:
            try:
                await self._writer.execute("BEGIN IMMEDIATE")
                yield self._writer
                await self._writer.execute("COMMIT")
            except BaseException:
                with _as_storage_error():
                    await self._writer.raw.rollback()
                raise

    sole_transaction = maintenance = transaction

    @asynccontextmanager
    async def brief_transaction(self) -> AsyncIterator[Transaction]:
        """The waits for the file's lock and for the disk, at its start and end, are still the thread's."""
        async with self.transaction():
            yield self._writer.on_the_loop

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[Snapshot]:
        """Read on a connection of its own, so that `fetch` goes on seeing new commits."""
        async with AsyncExitStack() as closing:
            connection = await _connect(self._path, closing)
            await connection.execute("BEGIN")
            yield connection

    async def tune(self, tables: Sequence[str]) -> None:
        """The queries are written to get their indexes without statistics."""

    async def erase_remnants(self) -> None:
        """An open reader, such as a backup, keeps the `-wal` file in use. It is then emptied afterwards."""
        if not await self._empty_wal() and (self._erasing is None or self._erasing.done()):
            self._erasing = asyncio.create_task(self._empty_wal_once_free())

    async def _empty_wal_once_free(self) -> None:
        while True:
            await asyncio.sleep(CHECKPOINT_RETRY_S)
            with suppress(StorageError):
                if await self._empty_wal():
                    return

    async def _empty_wal(self) -> bool:
        async with self._writing:
            try:
                await self._writer.execute(f"PRAGMA busy_timeout = {CHECKPOINT_WAIT_MS}")
                [(is_busy, *_)] = await self._writer.fetch("PRAGMA wal_checkpoint(TRUNCATE)")
            finally:
                await self._writer.execute(f"PRAGMA busy_timeout = {BUSY_TIMEOUT_S * 1000:.0f}")
        return not is_busy

    async def copy_to(self, path: Path) -> None:
        await self._reader.execute("VACUUM INTO $1", str(path))

    async def close(self) -> None:
        if self._erasing:
            self._erasing.cancel()
            await asyncio.wait([self._erasing])
        await self._reader.raw.close()
        await self._writer.raw.close()


@asynccontextmanager
async def indexing_last(transaction: Transaction) -> AsyncIterator[None]:
    """For filling empty tables, as one sort builds an index much sooner than row after row does."""
    indexes = await transaction.fetch(
        "SELECT name, sql FROM sqlite_master WHERE type = 'index' AND sql IS NOT NULL ORDER BY rowid"
    )
    for name, _ in indexes:
        await transaction.execute(f'DROP INDEX "{name}"')
    yield
    for _, create in indexes:
        await transaction.execute(create)
