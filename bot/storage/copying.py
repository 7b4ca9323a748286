"""Copies all the data, as it was at one moment, into an empty database of either kind."""

from collections.abc import Callable
from contextlib import nullcontext

from bot.errors import HostError
from bot.storage.database import Database, Reader, Snapshot, Transaction
from bot.storage.schema import (
    apply_migrations,
    bundled_migrations,
    known_version,
    tables_at,
    writable_version,
)
from bot.storage.sqlite import Sqlite, indexing_last

BATCH_ROWS = 20_000

Progress = Callable[[str, int, int], None]
"""Is told the table, the rows copied so far, and the rows in all."""


async def copy_database(source: Database, target: Database, progress: Progress | None = None) -> int:
    """Returns the number of rows. The copy keeps the source's format, and a failure leaves none of it."""
    async with source.snapshot() as snapshot, target.maintenance() as transaction:
        version = await known_version(snapshot)
        await _prepare_target(transaction, version)
        async with indexing_last(transaction) if isinstance(target, Sqlite) else nullcontext():
            return sum(
                [await _copy_table(snapshot, transaction, table, progress) for table in tables_at(version)]
            )


async def _prepare_target(target: Transaction, version: int) -> None:
    found = await writable_version(target)
    for table in tables_at(found):
        if await _count(target, table):
            raise HostError(f"The target already holds data, in {table}; copy into a new, empty database.")
    if found > version:
        raise HostError(
            f"The target is set up for format {found} and the source has format {version}; "
            "copy into a new, empty database."
        )
    await apply_migrations(target, bundled_migrations()[:version], found)


async def _copy_table(source: Snapshot, target: Transaction, table: str, progress: Progress | None) -> int:
    total, copied = await _count(source, table), 0
    async for rows in source.batches(f"SELECT * FROM {table}", BATCH_ROWS):
        places = ", ".join(f"${column + 1}" for column in range(len(rows[0])))
        await target.execute_many(f"INSERT INTO {table} VALUES ({places})", rows)
        copied += len(rows)
        if progress:
            progress(table, copied, total)
    if (arrived := await _count(target, table)) != total:
        raise HostError(
            f"Only {arrived:,} of the {total:,} rows of {table} arrived, so nothing was kept; "
            "copy into a new, empty database."
        )
    return total


async def _count(reader: Reader, table: str) -> int:
    [(rows,)] = await reader.fetch(f"SELECT COUNT(*) FROM {table}")
    return int(rows)
