"""Which processes have used the database, which of them hold shards, and how much has been played lately.

A process claims its shards before it migrates, and beside older versions. So `processes` must keep its
columns and their meaning, even the two about twins, which nothing reads.
"""

import json
from collections.abc import Collection

from bot.models.processes import Activity, Process
from bot.storage.database import Database, Reader, Transaction, write
from bot.storage.schema import bundled_migrations, known_version

PROCESSES_KEPT = 100
PROCESSES_ADDED_IN = 13
_WEEK_S = 7 * 24 * 3600
_LATEST_RACES = 100
"""Ids go by when a race opened, so the last finish may be in one of the races before the newest."""


async def processes_in_the_way(reader: Reader, own: Process) -> list[Process]:
    """Find the live processes that share a server with this one, or would meet its migration.

    One counts as live until it has signed off.
    """
    must_migrate = await known_version(reader) < len(bundled_migrations())
    others = [other for other in await _processes(reader) if not other.stopped and other.id != own.id]
    return [other for other in others if must_migrate or own.shares_a_server_with(other)]


async def claim_shards(database: Database, own: Process, gone: Collection[Process], at: float) -> bool:
    """Take the place of those that are `gone`, unless one has beaten since or another has come first."""
    async with database.sole_transaction() as transaction:
        if not set(await processes_in_the_way(transaction, own)) <= set(gone):
            return False
        for other in gone:
            await transaction.execute("UPDATE processes SET stopped = 1 WHERE id = $1", other.id)
        await _sign(transaction, own, at)
        return True


async def beat(database: Database, own: Process, at: float) -> bool:
    """Show that the process lives, and tell whether it still has its shards.

    It has lost them to one that took it for dead, or to an older version, which starts without asking.
    """
    async with database.transaction() as transaction:
        for stored in await _processes(transaction):
            if stored.id == own.id and stored.stopped:
                return False
            if stored.id != own.id and not stored.stopped and own.shares_a_server_with(stored):
                return False
        await _sign(transaction, own, at)
        return True


async def sign_off(database: Database, own: Process, at: float) -> None:
    """Store that a process has stopped."""
    await write(database, "UPDATE processes SET stopped = 1, seen_at = $2 WHERE id = $1", own.id, int(at))


async def _sign(transaction: Transaction, own: Process, at: float) -> None:
    await transaction.execute(
        """INSERT INTO processes (id, shard_count, shard_ids, started_at, seen_at, beats, stopped,
            twin_seen_at)
        VALUES ($1, $2, $3, $4, $5, 0, 0, 0)
        ON CONFLICT (id) DO UPDATE SET seen_at = $5, beats = processes.beats + 1, stopped = 0""",
        own.id,
        own.shard_count,
        json.dumps(own.shard_ids),
        own.started_at,
        int(at),
    )


async def forget_old_processes(database: Database) -> None:
    """Delete the rows of old processes. The first stays, as it dates the database."""
    await write(
        database,
        """DELETE FROM processes WHERE stopped = 1 AND started_at > (SELECT MIN(started_at) FROM processes)
            AND id NOT IN (SELECT id FROM processes ORDER BY seen_at DESC LIMIT $1)""",
        PROCESSES_KEPT,
    )


async def activity(reader: Reader, at: float) -> Activity:
    """Read what the bot has been doing lately.

    The database may be of an older format. A finish is saved as it happens, so it dates a save.
    """
    [(first_race_at, last_save_at)] = await reader.fetch(
        """SELECT (SELECT started_at FROM races ORDER BY id LIMIT 1), (
            SELECT MAX(started_at + COALESCE((SELECT MAX(time_ms) FROM results WHERE race_id = id), 0) / 1000)
            FROM (SELECT id, started_at FROM races ORDER BY id DESC LIMIT $1) latest
        )""",
        _LATEST_RACES,
    )
    processes = await _processes(reader) if await known_version(reader) >= PROCESSES_ADDED_IN else []
    return Activity(at, processes, first_race_at, last_save_at)


async def players_by_week(reader: Reader, guild_id: int, at: int) -> tuple[int, int]:
    """Count who raced in a location in the seven days up to `at`, and in the seven before those."""
    [(this_week, last_week)] = await reader.fetch(
        """SELECT COUNT(DISTINCT user_id) FILTER (WHERE started_at > $2),
            COUNT(DISTINCT user_id) FILTER (WHERE started_at <= $2)
        FROM results WHERE guild_id = $1 AND user_id IS NOT NULL AND user_id > 0 AND started_at > $3""",
        guild_id,
        at - _WEEK_S,
        at - 2 * _WEEK_S,
    )
    return this_week, last_week


async def _processes(reader: Reader) -> list[Process]:
    rows = await reader.fetch(
        "SELECT id, shard_count, shard_ids, started_at, seen_at, beats, stopped FROM processes"
    )
    return [
        Process(name, count, tuple(json.loads(shards)), started_at, seen_at, beats, bool(stopped))
        for name, count, shards, started_at, seen_at, beats, stopped in rows
    ]
