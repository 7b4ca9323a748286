"""Which stored locations are private chats. A chat's channel id goes where a server's id would."""

from bot.storage.database import Reader, Transaction


async def note_chat(transaction: Transaction, location_id: int) -> None:
    """Mark a location as a private chat. Call it in any transaction that may store a chat's first data."""
    await transaction.execute("INSERT INTO chats (guild_id) VALUES ($1) ON CONFLICT DO NOTHING", location_id)


async def chats_idle_since(reader: Reader, at: int) -> list[int]:
    """Find the chats with no race, daily attempt or open cup after that time, and no challenge."""
    rows = await reader.fetch(
        """SELECT guild_id FROM chats
        WHERE NOT EXISTS (SELECT 1 FROM races WHERE guild_id = chats.guild_id AND started_at > $1)
        AND NOT EXISTS (SELECT 1 FROM daily_attempts WHERE guild_id = chats.guild_id AND started_at > $1)
        AND NOT EXISTS (SELECT 1 FROM cups WHERE guild_id = chats.guild_id AND deadline > $1)
        AND NOT EXISTS (SELECT 1 FROM challenges WHERE guild_id = chats.guild_id)""",
        at,
    )
    return [location_id for (location_id,) in rows]
