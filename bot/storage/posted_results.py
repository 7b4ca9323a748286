"""What a posted result says beyond its race or cup: whether it counts, who is barred, and a daily's score."""

from typing import NamedTuple

from bot.storage.database import Reader
from bot.storage.titles import banned_in


class Barred(NamedTuple):
    """The user ids of those whom a server keeps off its leaderboards."""

    hidden: frozenset[int]
    banned: frozenset[int]


class DailyAttempt(NamedTuple):
    """All but the day are None without a finish."""

    day: int
    taps: int | None
    extra_taps: int | None
    medal: int | None


async def barred_in(reader: Reader, guild_id: int) -> Barred:
    """Read who is hidden or banned in a server."""
    rows = await reader.fetch("SELECT user_id FROM members WHERE guild_id = $1 AND hidden = 1", guild_id)
    return Barred(frozenset(user_id for (user_id,) in rows), await banned_in(reader, guild_id))


async def is_void(reader: Reader, race_id: int) -> bool:
    """Tell whether a moderator has voided a race."""
    return bool(await reader.fetch("SELECT 1 FROM races WHERE id = $1 AND counted = 0", race_id))


async def daily_attempt(reader: Reader, user_id: int, race_id: int) -> DailyAttempt | None:
    """Read how a daily run was scored. None if its person has deleted their data."""
    rows = await reader.fetch(
        "SELECT day, ranked_taps, extra_taps, medal FROM daily_attempts WHERE user_id = $1 AND race_id = $2",
        user_id,
        race_id,
    )
    return DailyAttempt(*rows[0]) if rows else None
