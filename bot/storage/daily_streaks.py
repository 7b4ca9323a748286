"""Counts the daily streaks of people, and of servers and chats. A void or a reset breaks neither."""

from bot.storage.database import Reader, Transaction
from game.daily import streak


async def personal_streak(reader: Reader, user_id: int, today: int, guild_id: int | None = None) -> int:
    """Count a person's days in a row, over all locations unless one is given."""
    rows = await reader.fetch(
        "SELECT day, guild_id FROM daily_attempts WHERE user_id = $1 AND time_ms IS NOT NULL", user_id
    )
    days = [day for day, played_in in rows if guild_id in (None, played_in)]
    return streak(days, today)


async def location_streak(reader: Reader, guild_id: int, today: int) -> int:
    """Count the days in a row on which anyone finished in a server or chat."""
    rows = await reader.fetch("SELECT day FROM daily_streak_days WHERE guild_id = $1", guild_id)
    return streak([day for (day,) in rows], today)


async def extend_location_streak(transaction: Transaction, user_id: int, race_id: int) -> None:
    """Add a finished attempt's day to the streak of the location in which it was made."""
    await transaction.execute(
        """INSERT INTO daily_streak_days (guild_id, day)
        SELECT guild_id, day FROM daily_attempts WHERE user_id = $1 AND race_id = $2
        ON CONFLICT DO NOTHING""",
        user_id,
        race_id,
    )


async def forget_lone_streaks(transaction: Transaction, user_id: int) -> None:
    """Delete the streak of each location where only this person has played, as it is a record of them alone.

    Call it before their attempts are deleted.
    """
    await transaction.execute(
        """DELETE FROM daily_streak_days WHERE guild_id IN (
            SELECT guild_id FROM daily_attempts own WHERE user_id = $1
            AND NOT EXISTS (SELECT 1 FROM daily_attempts WHERE guild_id = own.guild_id AND user_id <> $1)
        )""",
        user_id,
    )
