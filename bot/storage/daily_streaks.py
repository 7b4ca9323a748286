"""Counts the daily streaks of people, and of servers and chats. A void or a reset breaks neither.

A person's streak also outlasts the locations in which it was played. When one is deleted, the days that the
streak needs are kept, with nothing of where or how they went, until it ends.
"""

from bot.storage.database import Database, Reader, Transaction, write
from game.daily import oldest_day_in_play, streak

_FINISHED_DAYS = "SELECT day FROM daily_attempts WHERE user_id = $1 AND time_ms IS NOT NULL"


async def personal_streak(reader: Reader, user_id: int, today: int, guild_id: int | None = None) -> int:
    """Count a person's days in a row, over all locations unless one is given."""
    if guild_id is None:
        return streak(await _days_everywhere(reader, user_id), today)
    rows = await reader.fetch(f"{_FINISHED_DAYS} AND guild_id = $2", user_id, guild_id)
    return streak([day for (day,) in rows], today)


async def _days_everywhere(reader: Reader, user_id: int) -> list[int]:
    rows = await reader.fetch(
        f"{_FINISHED_DAYS} UNION ALL SELECT day FROM kept_streak_days WHERE user_id = $1", user_id
    )
    return [day for (day,) in rows]


async def keep_streak_days(transaction: Transaction, user_id: int, guild_id: int, today: int) -> None:
    """Keep the days that a person's streak has from a location. Call it before their attempts there go."""
    oldest = oldest_day_in_play(await _days_everywhere(transaction, user_id), today)
    await transaction.execute(
        """INSERT INTO kept_streak_days (user_id, day) SELECT user_id, day FROM daily_attempts
        WHERE user_id = $1 AND guild_id = $2 AND day >= $3 AND time_ms IS NOT NULL ON CONFLICT DO NOTHING""",
        user_id,
        guild_id,
        oldest,
    )


async def forget_ended_streaks(database: Database, today: int) -> None:
    """Delete the kept days of each streak that has ended."""
    keepers = await database.fetch("SELECT user_id, MIN(day) FROM kept_streak_days GROUP BY user_id")
    for user_id, oldest_kept in keepers:
        oldest = oldest_day_in_play(await _days_everywhere(database, user_id), today)
        if oldest_kept < oldest:
            forget = "DELETE FROM kept_streak_days WHERE user_id = $1 AND day < $2"
            await write(database, forget, user_id, oldest)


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
