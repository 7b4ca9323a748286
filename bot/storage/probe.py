"""Finds out whether a result could be saved, which a database that still answers reads may refuse."""

import asyncio
import secrets
from contextlib import nullcontext

from bot.errors import HostError
from bot.storage.database import Database, StorageError
from bot.storage.schema import known_version

_INPUTS = " " * 8192  # so that it needs room, as a real result does


async def can_save(database: Database, within: float, turn: asyncio.Lock | None = None) -> bool:
    """Tell whether a result could be saved in this time, which includes any wait for the `turn`."""
    try:
        async with asyncio.timeout(within), turn or nullcontext():
            await known_version(database)
            await rehearse_a_save(database)
    except (StorageError, TimeoutError, HostError):
        return False
    return True


async def rehearse_a_save(database: Database) -> None:
    """Leaves nothing behind, yet commits, because a full disk shows only then."""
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
            _INPUTS,
        )
        await transaction.execute("DELETE FROM races WHERE id = $1", race_id)
