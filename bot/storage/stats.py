"""One member's record in one server."""

from bot.models.stats import CategoryStats, Stats
from bot.storage.counting import (
    COUNT_OF_WINS,
    COUNTED_CUP_WINS,
    CUP_KINDS,
    LOST_TO_AGENT,
    PLAIN_KINDS,
    RESULT_COUNTS,
)
from bot.storage.daily_streaks import personal_streak
from bot.storage.database import Reader
from bot.storage.ladder import rival_levels
from bot.storage.leaderboards import Rankings
from bot.storage.members import is_hidden
from bot.storage.seasons import SHOWN_PLACE, load_season
from bot.storage.titles import HAS_CHAMPION
from game.cup import CupPhase
from game.modes import Kind, RaceSettings

RECENT_RACES = 10

_COUNTED = f"FROM results WHERE guild_id = $1 AND user_id = $2 AND {RESULT_COUNTS}"
_IS_PLAIN_RACE = f"kind IN {PLAIN_KINDS}"
"""With an OR of two kinds, PostgreSQL would read each result instead of the index alone."""
_CALLED_OFF_CUPS = f"""SELECT id FROM cups WHERE guild_id = $1 AND (
    phase IN ('{CupPhase.CANCELLED}', '{CupPhase.LAPSED}', '{CupPhase.UNCONTESTED}')
    OR (is_over = 0 AND lapses_at <= $3 AND NOT {HAS_CHAMPION})
)"""
"""By the time `$3`. An abandoned cup is stored as lapsed only once somebody comes back to it."""


async def member_stats(reader: Reader, guild_id: int, user_id: int, today: int, now: int) -> Stats:
    # Unless they are materialised, SQLite reads the whole server's results to get them in the groups' order.
    totals = await reader.fetch(
        f"""WITH played AS MATERIALIZED (
            SELECT mode, difficulty, place, beat_agent, time_ms, CASE WHEN {LOST_TO_AGENT} THEN 1 END AS lost
            {_COUNTED} AND {_IS_PLAIN_RACE}
        )
        SELECT mode, difficulty, COUNT(*), {COUNT_OF_WINS},
            SUM(beat_agent), MIN(time_ms), COUNT(lost)
        FROM played GROUP BY mode, difficulty""",
        guild_id,
        user_id,
    )
    recent = await reader.fetch(
        f"SELECT place {_COUNTED} AND {_IS_PLAIN_RACE} ORDER BY race_id DESC LIMIT {RECENT_RACES}",
        guild_id,
        user_id,
    )
    [(handicap_races, handicap_wins, dailies, cups_played, cups_won)] = await reader.fetch(
        f"""SELECT COUNT(*), {COUNT_OF_WINS},
            (SELECT COUNT(time_ms) FROM daily_attempts WHERE guild_id = $1 AND user_id = $2 AND counted = 1),
            (SELECT COUNT(DISTINCT event_id) FROM races
                WHERE id IN (SELECT race_id {_COUNTED} AND kind IN {CUP_KINDS})
                    AND event_id NOT IN ({_CALLED_OFF_CUPS})),
            (SELECT COUNT(*) {COUNTED_CUP_WINS} AND user_id = $2)
        {_COUNTED} AND kind = '{Kind.HANDICAP}'""",
        guild_id,
        user_id,
        now,
    )
    [(best_place, divisions_won)] = await reader.fetch(
        f"""SELECT MIN({SHOWN_PLACE}), COALESCE(SUM(won_division), 0) FROM cup_places
        WHERE guild_id = $1 AND user_id = $2""",
        guild_id,
        user_id,
    )
    season = await load_season(reader, guild_id) if best_place else None
    return Stats(
        categories=[
            CategoryStats(RaceSettings(mode, difficulty), *rest) for mode, difficulty, *rest in totals
        ],
        recent_places=[place for (place,) in reversed(recent)],
        rating=await Rankings(reader, guild_id, user_id).own_rating(),
        dailies_finished=dailies,
        streak=await personal_streak(reader, user_id, today, guild_id),
        hidden=await is_hidden(reader, guild_id, user_id),
        levels=await rival_levels(reader, guild_id, user_id),
        handicap_races=handicap_races,
        handicap_wins=handicap_wins,
        cups_played=cups_played,
        cups_won=cups_won,
        best_cup_place=best_place,
        divisions_won=divisions_won,
        season=season.turn.season if season else 1,
        in_season=season.ranking(user_id).own if season else None,
    )
