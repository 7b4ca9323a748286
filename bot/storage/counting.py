"""The one rule for whether a race counts for a person.

Stats, ratings and levels ask it. The leaderboards list finishes alone, which count unless their race is void.
"""

from collections.abc import Iterable

from game.modes import Kind
from game.race import AGENT_SEAT


def _listed(kinds: Iterable[Kind]) -> str:
    """To follow `kind IN`."""
    return "({})".format(", ".join(f"'{kind}'" for kind in kinds))


RECORD_KINDS = _listed(kind for kind in Kind if kind.sets_records)
PLAIN_KINDS = _listed(kind for kind in Kind if kind.sets_records or kind is Kind.RIVAL)
CUP_KINDS = _listed(kind for kind in Kind if kind.in_cup)
PRIVATE_KINDS = _listed(kind for kind in Kind if kind.is_private_run)

SENT_OFF = 2
"""In `results.left_early`, where 1 is leaving: a ban took them out before they were beaten."""

# Most results settle it themselves, and only a CASE makes SQLite skip the look-up of their race. `held_ms` is
# in none of the boards' indexes, so it is read from a second look at the row.
RESULT_COUNTS = """CASE WHEN results.counted = 1 AND (results.place > 0 OR results.left_early = 1) THEN TRUE
WHEN results.counted = 1 THEN results.left_early = 0
    AND (SELECT outcome = 'time up' OR decided = 1 FROM races race WHERE race.id = results.race_id)
ELSE EXISTS (
    SELECT 1 FROM results own JOIN results ahead USING (race_id)
    WHERE race_id = results.race_id AND own.user_id = results.user_id
        AND ahead.counted = 1 AND ahead.time_ms <= own.held_ms
) END"""
"""A condition on `results`. A race counts for someone who finished, left or ran out of time. If it was cut
short while they were racing, `RaceRecord.is_decided` settled that when its places were stored. A run that was
too quick counts only as a defeat, if another racer was home before it."""

COUNT_OF_WINS = "COUNT(*) FILTER (WHERE place = 1)"
"""Over results. As in `game.points`, a win is a first place, whoever else is still stored."""

_LEVEL_WITH_AGENT = f"""results.time_ms IS NULL AND EXISTS (
    SELECT 1 FROM results agent
    WHERE agent.race_id = results.race_id AND agent.seat = {AGENT_SEAT} AND agent.place = results.place
)"""
"""Only a hunt, which has no times, can end in a shared place."""

LOST_TO_AGENT = f"""beat_agent = 0 AND NOT ({_LEVEL_WITH_AGENT}) AND (place > 0 OR left_early = 1 OR (
    SELECT (outcome = 'time up' AND own.held_ms IS NULL) OR EXISTS (
        SELECT 1 FROM results agent
        WHERE agent.race_id = race.id AND agent.seat = {AGENT_SEAT} AND agent.place > 0
            AND (own.held_ms IS NULL OR agent.time_ms <= own.held_ms)
    )
    FROM races race JOIN results own ON own.race_id = race.id
    WHERE race.id = results.race_id AND own.user_id = results.user_id
))"""
"""A condition on those results. A race cut short before the person or the agent finished is no loss, and a
run that was too quick is one only if the agent was home first."""

IS_UNBARRED = """user_id NOT IN (
    SELECT user_id FROM members WHERE guild_id = $1 AND hidden = 1
    UNION ALL SELECT user_id FROM bans WHERE guild_id = $1
)"""
"""Whether a person or an anonymous seat is neither hidden nor banned in the location `$1`."""

# Without the sum, SQLite takes this for a range and prefers an index by person to the one by time.
IS_LISTED = f"(user_id + 0 > 0 AND {IS_UNBARRED})"
"""Whether the location `$1` shows a person on its leaderboards. An anonymous seat is on none."""

COUNTED_CUP_WINS = """FROM cup_wins WHERE guild_id = $1
    AND race_id NOT IN (SELECT id FROM races WHERE guild_id = $1 AND counted = 0)"""
"""Those of the location `$1`. A win counts while its final does."""
