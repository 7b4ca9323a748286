"""What the queries need from a database engine."""

from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from contextlib import AbstractAsyncContextManager
from typing import Any, Protocol

Value = int | float | str | None
Row = Sequence[Any]


class StorageError(Exception):
    """The database is locked, full, unreachable or damaged. The message is the engine's own."""


class Reader(Protocol):
    async def fetch(self, sql: str, *values: Value) -> Sequence[Row]: ...


class Transaction(Reader, Protocol):
    async def execute(self, sql: str, *values: Value) -> None: ...

    async def execute_many(self, sql: str, rows: Iterable[Sequence[Value]]) -> None: ...


class Snapshot(Reader, Protocol):
    def batches(self, sql: str, size: int) -> AsyncIterator[Sequence[Row]]: ...


class Database(Reader, Protocol):
    """`fetch` sees what is committed, and neither waits for a transaction nor holds one up."""

    on_delivery_queued: Callable[[], None] | None
    """Set by whatever posts results. While it is None, no write queues one; see `deliveries.py`."""

    def transaction(self) -> AbstractAsyncContextManager[Transaction]:
        """One at a time in a process. That orders each server's writes, as a server has one process."""

    def brief_transaction(self) -> AbstractAsyncContextManager[Transaction]:
        """One whose every statement reaches a few rows by an index, and so may run on the event loop."""

    def sole_transaction(self) -> AbstractAsyncContextManager[Transaction]:
        """One during which no other process is in a transaction, so that it misses none of their writes."""

    def maintenance(self) -> AbstractAsyncContextManager[Transaction]:
        """A transaction that may take long, and that only one process is in at a time."""

    def snapshot(self) -> AbstractAsyncContextManager[Snapshot]:
        """The data as it was at one moment, whatever is written meanwhile."""

    async def tune(self, tables: Sequence[str]) -> None:
        """Makes these tables quick to read again, after a change to much of them."""

    async def erase_remnants(self) -> None:
        """Clears deleted rows out of the engine's files, as far as a client can."""

    async def close(self) -> None: ...


async def write(database: Database, sql: str, *values: Value) -> None:
    """One statement, in a transaction of its own."""
    async with database.transaction() as transaction:
        await transaction.execute(sql, *values)
