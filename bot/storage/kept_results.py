"""Copies of the results that were still waiting to be posted when a reset deleted them.

A copy has one row for each person in it, so exports and deletions cover it like any other personal data.
It goes with its message.
"""

from collections.abc import Mapping

from bot.models.deliveries import QueuedMessage
from bot.storage.database import Database, Reader


async def keep_result(database: Database, delivery: QueuedMessage, parts: Mapping[int, str]) -> None:
    """Store each person's part of a message, by user id and in order.

    It skips a message that has been sent, and a person who has been deleted, since the parts were read.
    """
    async with database.transaction() as transaction:
        await transaction.execute_many(
            """INSERT INTO kept_results (delivery_id, guild_id, user_id, turn, fields)
            SELECT id, guild_id, $2, $3, $4 FROM deliveries WHERE id = $1 AND (
                EXISTS (SELECT 1 FROM results WHERE race_id = subject_id AND user_id = $2)
                OR EXISTS (SELECT 1 FROM cup_entrants WHERE cup_id = subject_id AND user_id = $2)
            ) ON CONFLICT DO NOTHING""",
            ((delivery.id, user_id, turn, part) for turn, (user_id, part) in enumerate(parts.items())),
        )


async def kept_parts(reader: Reader, delivery_id: str) -> list[str]:
    """Read the parts of a message that are left, in order."""
    rows = await reader.fetch(
        "SELECT fields FROM kept_results WHERE delivery_id = $1 ORDER BY turn", delivery_id
    )
    return [part for (part,) in rows]
