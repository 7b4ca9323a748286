"""Builds each history once, keeps it in a folder, and hands out copies."""

import shutil
import time
import zlib
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.waits import history
from bot.storage.database_location import connected, locate
from bot.storage.schema import apply_migrations, tables_at, writable_version
from game.daily import day_of
from tests.support.postgres import running_postgres

IN_USE = "in_use"


class SqliteFiles:
    """Databases by name, as files in a folder."""

    def __init__(self, folder):
        self._folder = folder

    def url(self, name):
        return f"sqlite:///{self._folder / name}"

    async def has(self, name):
        return (self._folder / name).exists()

    async def create(self, name, source=None):
        """Make an empty database or a copy, in place of any of that name."""
        for file in self._folder.glob(f"{name}*"):
            file.unlink()
        if source:
            shutil.copyfile(self._folder / source, self._folder / name)

    async def rename(self, name, new_name):
        (self._folder / name).rename(self._folder / new_name)


class PostgresDatabases:
    """Databases by name, in one cluster."""

    def __init__(self, cluster):
        self.url = cluster.url

    async def has(self, name):
        return bool(await self._run(f"SELECT 1 FROM pg_database WHERE datname = '{name}'"))

    async def create(self, name, source="template1"):
        """Make an empty database or a copy, in place of any of that name."""
        await self._run(f"DROP DATABASE IF EXISTS {name} WITH (FORCE)")
        await self._run(f"CREATE DATABASE {name} TEMPLATE {source} STRATEGY FILE_COPY")

    async def rename(self, name, new_name):
        await self._run(f"ALTER DATABASE {name} RENAME TO {new_name}")

    async def _run(self, statement):
        async with connected(locate(self.url("postgres"))) as database:
            return await database.fetch(statement)


@contextmanager
def databases_in(folder, is_postgres):
    """Give the databases that are kept in a folder. Without one, they last as long as the block."""
    with TemporaryDirectory() as temporary:
        home = folder or Path(temporary)
        home.mkdir(exist_ok=True)
        if is_postgres:
            with running_postgres(kept_in=folder and folder / "postgres") as cluster:
                yield PostgresDatabases(cluster)
        else:
            yield SqliteFiles(home)


async def copy_of_history(databases, results, migrations):
    """Give the URL of a copy of today's history with so many results, after these migrations.

    Whatever is not kept yet is built first.
    """
    if not results:
        await databases.create(IN_USE)
        return databases.url(IN_USE)
    stem = f"day_{day_of(time.time())}_results_{results}"
    released = f"{stem}_format_{history.FORMAT}"
    wanted = f"{stem}_migrated_{zlib.crc32(''.join(migrations).encode()):08x}"
    if not await databases.has(released):
        async with _building(databases, released) as transaction:
            await apply_migrations(transaction, migrations[: history.FORMAT], 0)
            await _fill(transaction, results, databases)
    if not await databases.has(wanted):
        async with _building(databases, wanted, released) as transaction:
            await apply_migrations(transaction, migrations, history.FORMAT)
            for statement in history.ADD_HUNTS if len(migrations) >= history.HUNTS_ADDED_IN else ():
                await transaction.execute(statement)
    await databases.create(IN_USE, wanted)
    return databases.url(IN_USE)


async def _fill(transaction, results, databases):
    """Write the history, and then its indexes, as one sort builds an index sooner than row after row."""
    if isinstance(databases, SqliteFiles):
        query = "SELECT name, sql FROM sqlite_master WHERE type = 'index' AND sql IS NOT NULL ORDER BY rowid"
    else:
        query = """SELECT indexname, indexdef FROM pg_indexes
            WHERE schemaname = 'public' AND indexname NOT LIKE '%pkey'"""
    indexes = await transaction.fetch(query)
    for name, _ in indexes:
        await transaction.execute(f"DROP INDEX {name}")
    for statement in history.statements(results, int(time.time())):
        await transaction.execute(statement)
    for _, create in indexes:
        await transaction.execute(create)


@asynccontextmanager
async def _building(databases, name, *source):
    """Give a transaction on a new database, which gets its name only once it is whole."""
    began = time.perf_counter()
    await databases.create("unfinished", *source)
    async with connected(locate(databases.url("unfinished"))) as database:
        async with database.maintenance() as transaction:
            await writable_version(transaction)
            yield transaction
            version = await writable_version(transaction)
        await database.tune(tables_at(version))  # as PostgreSQL's autovacuum would have, in a year
    await databases.rename("unfinished", name)
    print(f"built {name} in {time.perf_counter() - began:.0f} s", flush=True)
