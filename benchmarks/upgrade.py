"""Upgrades a million results from a released format, and checks every old value.

A year of history is written by copying the races in `tests/release/` with new people, servers and times; a
tenth belongs to one server. After the upgrade, every old column of every row is compared, in the database and
in its backup.
"""

import argparse
import asyncio
import time
from contextlib import chdir, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import asyncpg

from benchmarks.released_database import History
from bot.storage import opening
from bot.storage.database_location import connected, locate
from tests.support.postgres import running_postgres
from tests.support.releases import RELEASES

RESULTS = 1_000_000
THIS_SERVER = 1 << 22
NOT_DATA = {"schema_versions", "processes"}
"""They describe one database, so a backup of PostgreSQL leaves them out."""


@contextmanager
def empty_database(postgres):
    """Give its URL."""
    with running_postgres() if postgres else TemporaryDirectory() as place:
        yield place.new_database() if postgres else f"sqlite:///{place}/races.db"


async def settle(url):
    """Do what PostgreSQL's autovacuum would have, in the time that the results took to come."""
    if url.startswith("postgresql"):
        connection = await asyncpg.connect(url)
        await connection.execute("VACUUM ANALYZE")
        await connection.close()


async def upgrade(url):
    """Returns the backup's file, or None if the format is still today's."""
    back_up, backups = opening.back_up_before_migrating, []

    async def timed_backup(*arguments):
        backups.append((await back_up(*arguments), time.perf_counter()))
        return backups[0][0]

    started, cpu_before = time.perf_counter(), time.process_time()
    with patch.object(opening, "back_up_before_migrating", timed_backup):
        async with opening.open_database(url):
            migrated = time.perf_counter()
    if not backups:
        return None
    [(file, backed_up)] = backups
    size = file.stat().st_size / 10**6
    print(f"backup {backed_up - started:.1f} s ({size:,.0f} MB), migration {migrated - backed_up:.1f} s")
    print(f"this process's CPU time for both: {time.process_time() - cpu_before:.1f} s")
    return file


async def compare(url, history):
    """Raises AssertionError unless each table has exactly its old rows, in each of its old columns."""
    async with connected(locate(url)) as database, database.snapshot() as snapshot:
        for table in history.tables.keys() - NOT_DATA:
            missing, found = set(history.rows[table]), 0
            query = f"SELECT {', '.join(history.columns[table])} FROM {table}"
            async for rows in snapshot.batches(query, 20_000):
                missing.difference_update(rows)
                found += len(rows)
            assert not missing, f"{len(missing):,} rows of {table} are lost or changed"
            assert found == len(history.rows[table]), f"{table} has gained rows"


async def build_and_upgrade(url, results, members, release):
    history = History(results, THIS_SERVER, members, int(time.time()), release)
    print(", ".join(f"{len(rows):,} {table}" for table, rows in history.rows.items()))
    await history.write(url)
    await settle(url)
    backup = await upgrade(url)
    await compare(url, history)
    if backup is None:
        print("there was nothing to migrate, and every value is as it was")
        return
    await compare(f"sqlite:///{Path.cwd() / backup}", history)
    print("every old value is in the upgraded database, and in the backup")


async def measure(url, results, members, release):
    # A backup of PostgreSQL goes in the current folder.
    with TemporaryDirectory() as folder, chdir(folder):
        await build_and_upgrade(url, results, members, release)


def main():
    releases = {str(one): one for one in RELEASES}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--members", type=int, default=5000, help="different people in the server")
    parser.add_argument("--postgres", action="store_true", help="use a throwaway PostgreSQL")
    parser.add_argument("--results", type=int, default=RESULTS)
    parser.add_argument("--release", choices=releases, default=str(RELEASES[-1]))
    options = parser.parse_args()
    with empty_database(options.postgres) as url:
        asyncio.run(measure(url, options.results, options.members, releases[options.release]))


if __name__ == "__main__":
    main()
