"""PostgreSQL, through a small pool that reconnects by itself."""

import asyncio
import itertools
import logging
import ssl
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager, suppress
from typing import Self

import asyncpg
from asyncpg.pool import PoolConnectionProxy

from bot.errors import HostError
from bot.storage.database import Row, Snapshot, StorageError, Transaction, Value
from bot.storage.postgres_url import for_the_driver

log = logging.getLogger(__name__)

CONNECTIONS = 4
ANSWER_WITHIN_S = 20
"""Also how long the server lets a silent process keep a transaction open."""
_MAINTENANCE_LOCK, _WRITING_LOCK = int.from_bytes(b"treasure"), int.from_bytes(b"racewrit")
_cursor_numbers = itertools.count()


@contextmanager
def _as_storage_error() -> Iterator[None]:
    try:
        yield
    except ssl.SSLCertVerificationError as error:
        raise StorageError(
            f"its certificate is not trusted: {error.verify_message}; if your provider has a "
            "certificate authority of its own, add sslrootcert=FILE to the URL"
        ) from error
    except (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError, OSError) as error:
        raise StorageError(str(error).partition("\n")[0] or "no answer in time") from error


def _storable(values: Sequence[Value]) -> list[Value]:
    """PostgreSQL's text cannot hold NUL, and one odd name must not cost a race its results."""
    return [value.replace("\0", "") if isinstance(value, str) else value for value in values]


class _Connection:
    def __init__(self, raw: "PoolConnectionProxy[asyncpg.Record]", timeout: float | None) -> None:
        self._raw, self._timeout = raw, timeout

    async def fetch(self, sql: str, *values: Value) -> Sequence[Row]:
        with _as_storage_error():
            return list(map(tuple, await self._raw.fetch(sql, *_storable(values), timeout=self._timeout)))

    async def execute(self, sql: str, *values: Value) -> None:
        with _as_storage_error():
            await self._raw.execute(sql, *_storable(values), timeout=self._timeout)

    async def execute_many(self, sql: str, rows: Iterable[Sequence[Value]]) -> None:
        with _as_storage_error():
            await self._raw.executemany(sql, map(_storable, rows), timeout=self._timeout)

    async def batches(self, sql: str, size: int) -> AsyncIterator[Sequence[Row]]:
        # The driver's own cursors leave a named statement behind on a pooler's shared connection.
        cursor = f"batches_{next(_cursor_numbers)}"
        await self.execute(f"DECLARE {cursor} NO SCROLL CURSOR FOR {sql}")
        while rows := await self.fetch(f"FETCH {size} FROM {cursor}"):
            yield rows
            if len(rows) < size:  # the last, so asking again would be a wasted round trip
                return


class Postgres:
    def __init__(self, pool: "asyncpg.Pool[asyncpg.Record]") -> None:
        self._pool = pool
        self._writing = asyncio.Lock()
        self.on_delivery_queued: Callable[[], None] | None = None

    @classmethod
    async def open(cls, url: str) -> Self:
        async def leave_as_is(_connection: object) -> None:
            """No query leaves anything set, so the pool's reset would be a wasted round trip."""

        target = for_the_driver(url)
        pool = await asyncpg.create_pool(
            target.url,
            min_size=0,  # or the pool would log a traceback for each reconnection that fails
            max_size=CONNECTIONS,
            timeout=target.connect_timeout or ANSWER_WITHIN_S,
            reset=leave_as_is,
            statement_cache_size=0,  # behind a pooler, the next transaction may get another connection
        )
        database = cls(pool)
        [(encoding,)] = await database.fetch("SHOW server_encoding")
        if encoding not in ("UTF8", "SQL_ASCII"):
            await database.close()
            raise HostError(
                f"The database's encoding, {encoding}, cannot hold everyone's name; "
                "create one with ENCODING 'UTF8'."
            )
        return database

    async def fetch(self, sql: str, *values: Value) -> Sequence[Row]:
        async with self._connection(ANSWER_WITHIN_S) as connection:
            return await connection.fetch(sql, *values)

    def transaction(self) -> AbstractAsyncContextManager[Transaction]:
        return self._writing_under("pg_advisory_xact_lock_shared")

    brief_transaction = transaction

    def sole_transaction(self) -> AbstractAsyncContextManager[Transaction]:
        return self._writing_under("pg_advisory_xact_lock")

    @asynccontextmanager
    async def maintenance(self) -> AsyncIterator[Transaction]:
        async with self._between("BEGIN") as connection:
            [(is_ours,)] = await connection.fetch("SELECT pg_try_advisory_xact_lock($1)", _MAINTENANCE_LOCK)
            if not is_ours:
                log.info("Waiting for another process to finish checking, migrating or filling the database")
                await connection.execute("SELECT pg_advisory_xact_lock($1)", _MAINTENANCE_LOCK)
            yield connection

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[Snapshot]:
        async with self._between("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY") as connection:
            yield connection

    async def tune(self, tables: Sequence[str]) -> None:
        """No index alone can answer for a changed page until a vacuum, and autovacuum may take months."""
        async with self._connection(patience=None) as connection:
            # A parallel vacuum needs more shared memory than a container has by default.
            await connection.execute(f"VACUUM (ANALYZE, SKIP_LOCKED, PARALLEL 0) {', '.join(tables)}")

    async def erase_remnants(self) -> None:
        """Left to the server's autovacuum."""

    async def close(self) -> None:
        self._pool.terminate()  # a polite close would wait on a server that has gone

    @asynccontextmanager
    async def _writing_under(self, lock: str) -> AsyncIterator[Transaction]:
        begin = f"""BEGIN; SET LOCAL idle_in_transaction_session_timeout = '{ANSWER_WITHIN_S}s';
            SELECT {lock}({_WRITING_LOCK})"""
        async with self._writing, self._between(begin, ANSWER_WITHIN_S) as connection:
            yield connection

    @asynccontextmanager
    async def _between(self, begin: str, patience: float | None = None) -> AsyncIterator[_Connection]:
        async with self._connection(patience) as connection:
            await connection.execute(begin)
            yield connection
            await connection.execute("COMMIT")

    @asynccontextmanager
    async def _connection(self, patience: float | None) -> AsyncIterator[_Connection]:
        with _as_storage_error():
            raw = await self._pool.acquire(timeout=ANSWER_WITHIN_S)
        try:
            yield _Connection(raw, patience)
        except BaseException:
            # Hanging up rolls back too, and needs no answer from a server that may have gone.
            with suppress(asyncpg.InterfaceError):
                raw.terminate()
            raise
        finally:
            with _as_storage_error():
                await self._pool.release(raw)
