"""SQLite, with one connection that writes and one that reads."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from pathlib import Path
from typing import Self

import aiosqlite

from bot.storage.database import Row, StorageError, Transaction, Value

BUSY_TIMEOUT_S = 1.0


@contextmanager
def _as_storage_error() -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        raise StorageError(str(error)) from error


class _Connection:
    def __init__(self, raw: aiosqlite.Connection) -> None:
        self.raw = raw

    async def fetch(self, sql: str, *values: Value) -> Sequence[Row]:
        with _as_storage_error():
            return list(await self.raw.execute_fetchall(sql.replace("$", "?"), values))

    async def execute(self, sql: str, *values: Value) -> None:
        await self.fetch(sql, *values)

    async def execute_many(self, sql: str, rows: Iterable[Sequence[Value]]) -> None:
        with _as_storage_error():
            await self.raw.executemany(sql.replace("$", "?"), list(rows))


class Sqlite:
    def __init__(self, writer: _Connection, reader: _Connection) -> None:
        self._writer, self._reader = writer, reader
        self._writing = asyncio.Lock()

    @classmethod
    async def open(cls, path: Path) -> Self:
        with _as_storage_error():
            # When aiosqlite fails to open a file, its thread can outlive the loop and print a traceback.
            sqlite3.connect(path).close()
        async with AsyncExitStack() as on_failure:

            async def connect() -> _Connection:
                raw = aiosqlite.connect(path, timeout=BUSY_TIMEOUT_S, isolation_level=None)
                with _as_storage_error():
                    return _Connection(await on_failure.enter_async_context(raw))

            writer = await connect()
            # WAL lets reads run beside a write; FULL makes a commit survive a power cut.
            # secure_delete overwrites what people have asked to have deleted.
            for pragma in (
                "journal_mode = WAL",
                "synchronous = FULL",
                "foreign_keys = ON",
                "secure_delete = ON",
            ):
                await writer.execute(f"PRAGMA {pragma}")
            database = cls(writer, await connect())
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

    async def close(self) -> None:
        await self._reader.raw.close()
        await self._writer.raw.close()
