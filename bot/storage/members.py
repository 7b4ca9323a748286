"""What the bot learns from seeing people: their names, and that their server is still in use."""

from bot.storage.counting import IS_LISTED
from bot.storage.database import Database, Reader, write


async def rename_member(database: Database, guild_id: int, user_id: int, name: str) -> None:
    """Adds nobody, and writes only if the name has changed. A hidden member is on no board."""
    outdated = "guild_id = $1 AND user_id = $2 AND name <> $3 AND hidden = 0"
    if await database.fetch(f"SELECT 1 FROM members WHERE {outdated}", guild_id, user_id, name):
        await write(database, f"UPDATE members SET name = $3 WHERE {outdated}", guild_id, user_id, name)


async def is_hidden(reader: Reader, guild_id: int, user_id: int) -> bool:
    """A banned member is too."""
    query = f"SELECT 1 FROM (SELECT CAST($2 AS BIGINT) AS user_id) member WHERE {IS_LISTED}"
    return not await reader.fetch(query, guild_id, user_id)


async def has_played_since(reader: Reader, guild_id: int, at: int) -> bool:
    rows = await reader.fetch(
        """SELECT 1 FROM races WHERE guild_id = $1 AND started_at > $2
        UNION ALL SELECT 1 FROM daily_attempts WHERE guild_id = $1 AND started_at > $2 LIMIT 1""",
        guild_id,
        at,
    )
    return bool(rows)
