"""Finds out whether a result could be saved, which a database that still answers reads may refuse."""

import asyncio
import secrets
from contextlib import nullcontext

from bot.errors import HostError
from bot.storage.database import Database, StorageError
from bot.storage.schema import known_version

ROOM_FOR_A_ROW = 8 * 1024
"""Little enough for a check that comes every few seconds."""
ROOM_FOR_ANY_RESULT = 256 * 1024
"""A real save also writes to many indexes, so it can fail on a disk that still has room for one row."""


async def can_save(
    database: Database, within: float, turn: asyncio.Lock | None = None, room: int = ROOM_FOR_A_ROW
) -> bool:
    """Tell whether a result could be saved in this time, which includes any wait for the `turn`."""
    try:
        async with asyncio.timeout(within), turn or nullcontext():
            await known_version(database)
            await rehearse_a_save(database, room)
    except (StorageError, TimeoutError, HostError):
        return False
    return True


async def rehearse_a_save(database: Database, room: int = ROOM_FOR_A_ROW) -> None:
    """Try a write. Leaves nothing behind, yet commits, because a full disk shows only then."""
    race_id = -secrets.randbits(62)  # no real race has it, and no other process's check waits for it
    async with database.transaction() as transaction:
        await transaction.execute(
            """INSERT INTO races (id, guild_id, mode, difficulty, controls, seed, layout, started_at)
            VALUES ($1, 0, '', '', '', 0, '', 0)""",
            race_id,
        )
        await transaction.execute(
            """INSERT INTO results (race_id, inputs, seat, guild_id, mode, difficulty, started_at, name,
                steps, taps, beat_agent, left_early)
            VALUES ($1, $2, 0, 0, '', '', 0, '', 0, 0, 0, 0)""",
            race_id,
            secrets.token_hex(room // 2),  # PostgreSQL would compress anything regular
        )
        await transaction.execute("DELETE FROM races WHERE id = $1", race_id)
