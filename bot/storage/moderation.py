"""What moderators can change. Every statement is bound to their own server."""

from bot.storage.database import Database, Reader
from bot.storage.ratings import rate_again_from


async def latest_race(reader: Reader, guild_id: int, counted: bool) -> int | None:
    """A daily run that counts is private, so it is never what a moderator means by the latest race."""
    rows = await reader.fetch(
        """SELECT id FROM races WHERE guild_id = $1 AND counted = $2
            AND (difficulty <> 'daily' OR counted = 0)
        ORDER BY id DESC LIMIT 1""",
        guild_id,
        int(counted),
    )
    return rows[0][0] if rows else None


async def latest_daily(reader: Reader, guild_id: int, user_id: int) -> int | None:
    rows = await reader.fetch(
        """SELECT race_id FROM daily_attempts WHERE guild_id = $1 AND user_id = $2 AND closed = 1
        ORDER BY day DESC LIMIT 1""",
        guild_id,
        user_id,
    )
    return rows[0][0] if rows else None


async def set_counted(database: Database, guild_id: int, race_id: int, counted: bool) -> bool:
    """Voids or restores a race. Tells whether that changed anything."""
    values = guild_id, race_id, int(counted)
    async with database.transaction() as transaction:
        if not await transaction.fetch(
            "SELECT 1 FROM races WHERE guild_id = $1 AND id = $2 AND counted <> $3", *values
        ):
            return False
        await transaction.execute("UPDATE races SET counted = $3 WHERE guild_id = $1 AND id = $2", *values)
        for table in "results", "rating_changes", "daily_attempts":
            await transaction.execute(
                f"UPDATE {table} SET counted = $3 WHERE guild_id = $1 AND race_id = $2", *values
            )
        await rate_again_from(transaction, guild_id, race_id)
    return True


async def hide_member(database: Database, guild_id: int, user_id: int, name: str) -> None:
    async with database.transaction() as transaction:
        await transaction.execute(
            """INSERT INTO members (guild_id, user_id, name, hidden) VALUES ($1, $2, $3, 1)
            ON CONFLICT (guild_id, user_id) DO UPDATE SET hidden = 1""",
            *(guild_id, user_id, name),
        )


async def unhide_member(database: Database, guild_id: int, user_id: int) -> None:
    async with database.transaction() as transaction:
        await transaction.execute(
            "UPDATE members SET hidden = 0 WHERE guild_id = $1 AND user_id = $2", guild_id, user_id
        )


async def reset_boards(database: Database, guild_id: int) -> None:
    """Daily attempts stay, uncounted, so that people keep their streaks and get no second try."""
    async with database.transaction() as transaction:
        for table in "races", "ratings":
            await transaction.execute(f"DELETE FROM {table} WHERE guild_id = $1", guild_id)
        await transaction.execute("DELETE FROM members WHERE guild_id = $1 AND hidden = 0", guild_id)
        await transaction.execute(
            "UPDATE daily_attempts SET counted = 0 WHERE guild_id = $1 AND closed = 1", guild_id
        )
    await database.erase_remnants()
