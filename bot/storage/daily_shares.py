"""Remembers where each daily result has been shared, so that it is posted once in a channel."""

from bot.storage.database import Database, write


async def claim_share(database: Database, user_id: int, day: int, channel_id: int) -> bool:
    """Note a share. Returns False if the result has been shared in this channel, or has been deleted."""
    async with database.transaction() as transaction:
        added = await transaction.fetch(
            """INSERT INTO daily_shares (user_id, day, channel_id, guild_id)
            SELECT user_id, day, $3, guild_id FROM daily_attempts WHERE user_id = $1 AND day = $2
            ON CONFLICT DO NOTHING RETURNING 1""",
            user_id,
            day,
            channel_id,
        )
    return bool(added)


async def release_share(database: Database, user_id: int, day: int, channel_id: int) -> None:
    """Undo a claim whose message was not posted."""
    query = "DELETE FROM daily_shares WHERE user_id = $1 AND day = $2 AND channel_id = $3"
    await write(database, query, user_id, day, channel_id)
