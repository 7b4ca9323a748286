"""Rankings within one server."""

from bot.models.rankings import Ranking, Standing
from bot.storage.database import Reader, Value
from game.modes import RaceSettings

PAGE_SIZE = 5

_IN_CATEGORY = "FROM results WHERE guild_id = $1 AND mode = $3 AND difficulty = $4 AND user_id IS NOT NULL"


async def most_wins(reader: Reader, guild_id: int, viewer_id: int, settings: RaceSettings) -> Ranking:
    scores = f"SELECT user_id, -COUNT(*) AS score {_IN_CATEGORY} AND place = 1 GROUP BY user_id"
    return await _rank(reader, scores, guild_id, viewer_id, settings.mode, settings.difficulty)


async def fastest_times(reader: Reader, guild_id: int, viewer_id: int, settings: RaceSettings) -> Ranking:
    scores = f"SELECT user_id, MIN(time_ms) AS score {_IN_CATEGORY} AND place > 0 GROUP BY user_id"
    return await _rank(reader, scores, guild_id, viewer_id, settings.mode, settings.difficulty)


async def _rank(reader: Reader, scores: str, guild_id: int, viewer_id: int, *values: Value) -> Ranking:
    """`scores` selects `user_id` and `score`, lowest best; a count is negated."""
    # Counting better scores for the few rows shown is several times faster than RANK() over all.
    rows = await reader.fetch(
        f"""WITH scores AS ({scores}),
        page AS (SELECT * FROM scores ORDER BY score, user_id LIMIT {PAGE_SIZE}),
        shown AS (SELECT *, 1 AS on_page FROM page UNION ALL SELECT *, 0 FROM scores WHERE user_id = $2)
        SELECT on_page, (SELECT COUNT(*) FROM scores),
            1 + (SELECT COUNT(*) FROM scores WHERE scores.score < shown.score),
            shown.user_id, name, ABS(score)
        FROM shown JOIN members ON members.guild_id = $1 AND members.user_id = shown.user_id
        ORDER BY score, shown.user_id""",
        guild_id,
        viewer_id,
        *values,
    )
    return Ranking(
        page=[Standing(*row[2:]) for row in rows if row[0]],
        own=next((Standing(*row[2:]) for row in rows if not row[0]), None),
        total=rows[0][1] if rows else 0,
    )
