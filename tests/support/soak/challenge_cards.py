"""A challenge's card lists the five best of people's best times, as its runs and its race give them.

It allows for runs that ended in the last 15 s, for an outage, and for 15 s after a ruling or a deletion.
"""

from bisect import bisect_left

from tests.support.soak.attempts import TAKES_EFFECT_WITHIN_S, place_of
from tests.support.soak.bans import unlisted_in
from tests.support.soak.findings import Check

SHOWN = 5
LONGEST_SAVE_S = 120


class ChallengeCards:
    def __init__(self, world, database, lookups, attempts, troubles, findings):
        self._world, self._database, self._lookups = world, database, lookups
        self._attempts, self._troubles, self._findings = attempts, troubles, findings

    def read(self, reading, channel):
        if reading.challenge_id and "Best times" in reading.text:
            times = [(rank, who, round(100 * float(time))) for rank, who, time in reading.ranking()]
            self._lookups.start(self._judge, channel, reading.challenge_id, tuple(times[:SHOWN]))

    async def _judge(self, channel, challenge_id, shown):
        place, at = place_of(channel), self._world.time()
        unlisted = await unlisted_in(self._database, place)
        rows = await self._database.fetch(
            """SELECT races.started_at + time_ms / 1000, time_ms - start_ms, race_id, results.user_id
            FROM races JOIN results ON race_id = races.id
            WHERE races.counted = 1 AND place > 0 AND results.user_id > 0
                AND races.id IN (
                    SELECT id FROM races WHERE event_id = $1
                    UNION SELECT from_race FROM challenges WHERE id = $1
                )""",
            challenge_id,
        )
        runs = sorted(tuple(row) for row in rows if row[-1] not in unlisted)
        settled = [run for run in runs if run[0] < at - TAKES_EFFECT_WITHIN_S]
        views = [runs[:count] for count in range(len(runs), len(settled) - 1, -1)]
        # A run may be saved before another that ended a moment sooner.
        views += [[run for run in runs if run is not late] for late in runs[len(settled) :]]
        holds = any(shown == _best_times(view) for view in views)
        met_an_outage = not self._troubles.database_was_up_since(at - LONGEST_SAVE_S, channel)
        if not holds and (met_an_outage or self._attempts.may_be_taking_effect(place)):
            self._findings.excused[Check.CARDS] += 1
        else:
            self._findings.judge(
                Check.CARDS, holds, lambda: f"challenge {challenge_id} shows {shown}, not {_best_times(runs)}"
            )


def _best_times(runs):
    """The rank, person and hundredths of each line."""
    best = {}
    for _, time_ms, _, user_id in sorted(runs, key=lambda run: run[1:]):
        best.setdefault(user_id, (time_ms + 5) // 10)
    times = list(best.values())
    return tuple((1 + bisect_left(times, time), user_id, time) for user_id, time in best.items())[:SHOWN]
