"""A finish is held, with no place and no gain in rating, exactly if it averaged under 0.2 s a tap.

It allows for a moderator's restoring something in that place between the race's start and the next look.
"""

from tests.support.soak.attempts import RESTORE, TAKES_EFFECT_WITHIN_S, id_at
from tests.support.soak.findings import Check

QUICKEST_MS_A_TAP = 200
LONGEST_RACE_S = 600


class HeldRuns:
    def __init__(self, world, database, attempts, findings):
        self._world, self._database, self._attempts, self._findings = world, database, attempts, findings
        self._judged = set()

    async def look(self):
        rows = await self._database.fetch(
            """SELECT race_id, seat, guild_id, started_at, COALESCE(time_ms, held_ms) - start_ms, taps,
                held_ms IS NOT NULL, place IS NOT NULL OR (held_ms IS NOT NULL AND (counted = 1 OR EXISTS (
                    SELECT 1 FROM rating_changes WHERE race_id = results.race_id AND seat = results.seat
                        AND mu - 3 * sigma > old_mu - 3 * old_sigma
                )))
            FROM results WHERE race_id > $1 AND user_id > 0 AND COALESCE(time_ms, held_ms) IS NOT NULL""",
            id_at(self._world.time() - LONGEST_RACE_S),
        )
        for race_id, seat, *run in rows:
            if (race_id, seat) not in self._judged:
                self._judged.add((race_id, seat))
                self._judge(f"seat {seat} of race {race_id}", *run)

    def forget_the_evening(self):
        self._judged = {one for one in self._judged if one[0] > id_at(self._world.time() - LONGEST_RACE_S)}

    def _judge(self, who, place, started_at, time_ms, taps, is_held, counts):
        is_quick = time_ms < QUICKEST_MS_A_TAP * taps
        self._findings.uses["runs held as too quick"] += bool(is_held)
        may_be_restored = self._attempts.last(RESTORE, place) > started_at - TAKES_EFFECT_WITHIN_S
        if is_quick and not is_held and may_be_restored:
            self._findings.excused[Check.HELD] += 1
        else:
            self._findings.judge(
                Check.HELD,
                is_quick == bool(is_held) != bool(counts),
                lambda: f"{who} took {time_ms} ms for {taps} taps; held: {is_held}, counts: {counts}",
            )
