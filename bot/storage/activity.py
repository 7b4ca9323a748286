"""Which processes have used the database, and when it last stored a result."""

import json

from bot.models.processes import Activity, Process
from bot.storage.database import Database, Reader, write
from bot.storage.schema import known_version

PROCESSES_KEPT = 100
_PROCESSES_ADDED_IN = 13
_LATEST_RACES = 100
"""Ids go by when a race opened, so the last finish may be in one of the races before the newest."""


async def sign(database: Database, process: Process) -> list[Process]:
    """Stores the process as it is now, and gives every process."""
    async with database.transaction() as transaction:
        await transaction.execute(
            """INSERT INTO processes (id, shard_count, shard_ids, started_at, seen_at, beats, stopped,
                twin_id, twin_seen_at)
            VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)
            ON CONFLICT (id) DO UPDATE
            SET seen_at = $5, beats = $6, stopped = $7, twin_id = $8, twin_seen_at = $9""",
            process.id,
            process.shard_count,
            json.dumps(process.shard_ids),
            process.started_at,
            process.seen_at,
            process.beats,
            int(process.stopped),
            process.twin_id,
            process.twin_seen_at,
        )
        return await _processes(transaction)


async def forget_old_processes(database: Database) -> None:
    """The first stays, as it dates the database."""
    await write(
        database,
        """DELETE FROM processes WHERE started_at > (SELECT MIN(started_at) FROM processes)
            AND id NOT IN (SELECT id FROM processes ORDER BY seen_at DESC LIMIT $1)""",
        PROCESSES_KEPT,
    )


async def activity(reader: Reader, at: float) -> Activity:
    """Also reads a database of an older format. A finish is saved as it happens, so it dates a save."""
    [(first_race_at, last_save_at)] = await reader.fetch(
        """SELECT (SELECT started_at FROM races ORDER BY id LIMIT 1), (
            SELECT MAX(started_at + COALESCE((SELECT MAX(time_ms) FROM results WHERE race_id = id), 0) / 1000)
            FROM (SELECT id, started_at FROM races ORDER BY id DESC LIMIT $1) latest
        )""",
        _LATEST_RACES,
    )
    processes = await _processes(reader) if await known_version(reader) >= _PROCESSES_ADDED_IN else []
    return Activity(at, processes, first_race_at, last_save_at)


async def _processes(reader: Reader) -> list[Process]:
    rows = await reader.fetch(
        """SELECT id, shard_count, shard_ids, started_at, seen_at, beats, stopped, twin_id, twin_seen_at
        FROM processes"""
    )
    return [
        Process(name, count, tuple(json.loads(shards)), started_at, seen_at, beats, bool(stopped), *twin)
        for name, count, shards, started_at, seen_at, beats, stopped, *twin in rows
    ]
