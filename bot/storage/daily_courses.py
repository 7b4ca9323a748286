"""Stores each day's course, which is the same in every location."""

from bot.storage.database import Database, Reader
from game.daily_course import DailyCourse


async def load_course(reader: Reader, day: int) -> DailyCourse | None:
    """Read a day's course, or None if it has not been made."""
    rows = await reader.fetch("SELECT mode, seed, layout FROM daily_mazes WHERE day = $1", day)
    return DailyCourse(*rows[0]) if rows else None


async def store_course(database: Database, day: int, course: DailyCourse) -> DailyCourse:
    """Store a day's course, and return the one that stands. Another process may have been first."""
    async with database.transaction() as transaction:
        await transaction.execute(
            """INSERT INTO daily_mazes (day, mode, seed, layout) VALUES ($1, $2, $3, $4)
            ON CONFLICT DO NOTHING""",
            day,
            course.mode,
            course.seed,
            course.layout,
        )
        stored = await load_course(transaction, day)
    assert stored
    return stored
