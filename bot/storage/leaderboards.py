"""Rankings within one server. Voided races and hidden or banned members are left out."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.models.rankings import PAGE_SIZE, AnyLeaderboard, Leaderboard, Ranking, RivalLeaderboard, Standing
from bot.models.times import shown_ms_sql
from bot.storage.counting import COUNTED_CUP_WINS, IS_LISTED, RECORD_KINDS
from bot.storage.daily import SCORE
from bot.storage.database import Reader, Value
from game.daily import day_of
from game.modes import Kind, RaceSettings

_RESULTS = f"""FROM results WHERE guild_id = $1 AND started_at >= $4 AND mode = $5 AND difficulty = $6
    AND user_id IS NOT NULL AND counted = 1 AND kind IN {RECORD_KINDS}"""
_DAILIES = "FROM daily_attempts WHERE guild_id = $1 AND counted = 1 AND time_ms IS NOT NULL"
_FINISHERS = "results WHERE user_id > 0 AND place > 0"
_RANKED_BY_KIND = {
    **{kind: _FINISHERS for kind in Kind if kind.sets_records},
    Kind.DAILY: _FINISHERS,
    Kind.RIVAL: "level_changes WHERE moves > 0",
    Kind.CUP_FINAL: "cup_wins WHERE user_id > 0",
}
"""For each kind of race that has a board, the rows that put a person on it."""


async def latest_leaderboards(reader: Reader, guild_id: int, since: int) -> list[AnyLeaderboard]:
    """For each kind of race, the board that it last put somebody on since then. The latest comes first."""
    latest_of_each_kind = ", ".join(
        f"""(SELECT id FROM races WHERE guild_id = $1 AND kind = '{kind}' AND counted = 1
            AND EXISTS (SELECT 1 FROM {ranked} AND race_id = races.id AND {IS_LISTED})
            ORDER BY id DESC LIMIT 1)"""
        for kind, ranked in _RANKED_BY_KIND.items()
    )
    rows = await reader.fetch(
        f"""SELECT kind, mode, difficulty FROM races
        WHERE id IN ({latest_of_each_kind}) AND started_at >= $2 ORDER BY id DESC""",
        guild_id,
        since,
    )
    return [_board_of(Kind(kind), mode, difficulty) for kind, mode, difficulty in rows]


def _board_of(kind: Kind, mode: str, difficulty: str) -> AnyLeaderboard:
    match kind:
        case Kind.DAILY:
            return Leaderboard.DAILY
        case Kind.CUP_FINAL:
            return Leaderboard.CUPS
        case Kind.RIVAL:
            return RivalLeaderboard(mode)
        case _:
            return RaceSettings(mode, difficulty)


def _for_each_member(score: str) -> str:
    """Select the members' scores with one look-up each, which takes no longer as their results pile up."""
    # Unless it is materialised, each score is looked up once to filter and again to select.
    return f"""WITH found AS MATERIALIZED (
        SELECT user_id, ({score}) AS score FROM members WHERE guild_id = $1
    ) SELECT * FROM found WHERE score IS NOT NULL"""


@dataclass(frozen=True, slots=True)
class Rankings:
    reader: Reader
    guild_id: int
    viewer_id: int
    since: int = 0
    """Unix seconds."""
    page: int = 0

    async def wins(self, settings: RaceSettings) -> Ranking:
        scores = f"SELECT user_id, -COUNT(*) AS score {_RESULTS} AND place = 1 GROUP BY user_id"
        return await self._rank(scores, self.since, settings.mode, settings.difficulty)

    async def times(self, settings: RaceSettings) -> Ranking:
        finishes = f"{_RESULTS} AND place > 0 AND time_ms IS NOT NULL"
        if self.since:  # a look-up would pass over most of a member's results to find one of the period
            scores = f"SELECT user_id, MIN(time_ms) AS score {finishes} GROUP BY user_id"
        else:
            best = f"SELECT time_ms {finishes} AND user_id = members.user_id ORDER BY time_ms LIMIT 1"
            scores = _for_each_member(best)
        return await self._rank(scores, self.since, settings.mode, settings.difficulty, as_shown=shown_ms_sql)

    async def ratings(self) -> Ranking:
        """Today's ratings, of those who have had a rated race in the period."""
        scores = "SELECT user_id, -points AS score FROM ratings WHERE guild_id = $1 AND started_at >= $4"
        return await self._rank(scores, self.since)

    async def own_rating(self) -> Standing | None:
        """The viewer's line of all-time `ratings`, without the work of putting everyone else in order."""
        rows = await self.reader.fetch(
            f"""SELECT 1 + (
                SELECT COUNT(*) FROM ratings WHERE guild_id = $1 AND points > own.points AND {IS_LISTED}
            ), user_id, name, points
            FROM ratings own JOIN members USING (guild_id, user_id)
            WHERE guild_id = $1 AND user_id = $2 AND {IS_LISTED}""",
            self.guild_id,
            self.viewer_id,
        )
        return Standing(*rows[0]) if rows else None

    async def rival_levels(self, mode: str) -> Ranking:
        """Today's levels, of those who have raced the rival in the period and have ever been moved."""
        latest = """SELECT CASE WHEN moves > 0 AND started_at >= $4 THEN -level END FROM level_changes
            WHERE guild_id = $1 AND user_id = members.user_id AND mode = $5 AND counted = 1
            ORDER BY turn DESC LIMIT 1"""
        return await self._rank(_for_each_member(latest), self.since, mode)

    async def cups_won(self) -> Ranking:
        scores = f"SELECT user_id, -COUNT(*) AS score {COUNTED_CUP_WINS} AND won_at >= $4 GROUP BY user_id"
        return await self._rank(scores, self.since)

    async def daily_scores(self, day: int) -> Ranking:
        """Rank a day's finishes by taps and then time. `unpack_score` reads the scores."""
        scores = f"SELECT user_id, {SCORE} AS score {_DAILIES} AND day = $4"
        return await self._rank(scores, day, as_shown=shown_ms_sql)

    async def daily_medals(self) -> Ranking:
        scores = f"SELECT user_id, -SUM(medal) AS score {_DAILIES} AND day >= $4 GROUP BY user_id"
        return await self._rank(scores, day_of(self.since))

    async def _rank(self, scores: str, *values: Value, as_shown: Callable[[str], str] = str) -> Ranking:
        """`scores` selects `user_id` and `score`, lowest best, so points are negated.

        Scores share a rank if they are equal `as_shown`.
        """
        is_better = f"{as_shown('scores.score')} < {as_shown('shown.score')}"
        # Counting better scores for the few rows shown is several times faster than RANK() over all.
        # Unless told to materialise the scores, a recent SQLite works them out again for each such count.
        rows = await self.reader.fetch(
            f"""WITH scores AS MATERIALIZED (
                SELECT * FROM ({scores}) everyone WHERE {IS_LISTED}
            ),
            page AS (SELECT * FROM scores ORDER BY score, user_id LIMIT {PAGE_SIZE} OFFSET $3),
            shown AS (SELECT *, 1 AS on_page FROM page UNION ALL SELECT *, 0 FROM scores WHERE user_id = $2)
            SELECT on_page, (SELECT COUNT(*) FROM scores),
                1 + (SELECT COUNT(*) FROM scores WHERE {is_better}),
                shown.user_id, name, ABS(score)
            FROM shown JOIN members ON members.guild_id = $1 AND members.user_id = shown.user_id
            ORDER BY score, shown.user_id""",
            *(self.guild_id, self.viewer_id, self.page * PAGE_SIZE, *values),
        )
        return Ranking(
            page=[Standing(*row[2:]) for row in rows if row[0]],
            own=next((Standing(*row[2:]) for row in rows if not row[0]), None),
            total=rows[0][1] if rows else 0,
        )
