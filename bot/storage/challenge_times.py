"""Reads the best times that a challenge's card shows, from indexes of its runs."""

from bisect import bisect_left
from collections.abc import Collection, Sequence
from typing import NamedTuple

from bot.models.challenges import TIMES_SHOWN, BestTime, Challenge, ChallengeCard
from bot.models.times import shown_ms, shown_ms_sql
from bot.storage.counting import IS_LISTED
from bot.storage.database import Reader
from bot.storage.races import decode_inputs
from game.course import Input

QUICKEST_RUNS = 50
"""How many runs are searched for the leaders, before everyone's best is looked up instead."""
_NO_LIMIT = 2**31 - 1
"""A subquery with a limit is not merged into the join around it, which could then read every run."""

# The sum keeps SQLite to the small index of held results.
_COUNTED_RUNS = """FROM challenge_times own WHERE own.challenge_id = $2
    AND own.race_id NOT IN (SELECT id FROM races WHERE guild_id = $1 AND counted = 0)
    AND NOT EXISTS (
        SELECT 1 FROM results
        WHERE guild_id = $1 AND race_id = own.race_id AND held_ms IS NOT NULL AND seat + 0 = own.seat
    )"""
"""A finish counts unless it is void or held. That spares reading the results, which lie all over the disk."""


class _Best(NamedTuple):
    user_id: int
    name: str
    time_ms: int
    is_first_try: int
    race_id: int
    seat: int

    def ranked(self, rank: int) -> BestTime:
        return BestTime(rank, self.user_id, self.name, self.time_ms, bool(self.is_first_try))


async def card_of(reader: Reader, challenge: Challenge, also_of: Collection[int]) -> ChallengeCard:
    """Read the leaders' times, those of the people `also_of`, and the leader's taps."""
    among_quickest = f"""user_id IN (
        SELECT own.user_id {_COUNTED_RUNS} AND own.user_id > 0
        ORDER BY own.run_ms, own.race_id, own.seat LIMIT {QUICKEST_RUNS}
    )"""
    leaders = await _top_bests(reader, challenge, among_quickest)
    if len(leaders) < TIMES_SHOWN:  # a few people may have made all of those runs
        leaders = await _top_bests(reader, challenge, "TRUE")
    if not leaders:
        return ChallengeCard(challenge, (), ())
    shown = [shown_ms(one.time_ms) for one in leaders]
    times = [one.ranked(1 + bisect_left(shown, shown_ms(one.time_ms))) for one in leaders]
    if others := set(also_of) - {one.user_id for one in leaders}:
        listed = ", ".join(f"{user_id:d}" for user_id in others)
        for one in await _top_bests(reader, challenge, f"user_id IN ({listed})"):
            times.append(one.ranked(1 + await _count_ahead(reader, challenge, one.time_ms)))
    return ChallengeCard(challenge, tuple(times), await _inputs_without_wait(reader, leaders[0]))


async def _top_bests(reader: Reader, challenge: Challenge, who: str) -> Sequence[_Best]:
    """Look up the best of each person who meets the condition `who`, and give as many as a card shows."""
    rows = await reader.fetch(
        f"""SELECT best.user_id, (SELECT name FROM members WHERE guild_id = $1 AND user_id = best.user_id),
            run_ms, best.race_id = first_id, best.race_id, seat
        FROM (
            SELECT user_id, race_id AS first_id, (
                SELECT own.race_id {_COUNTED_RUNS} AND own.user_id = first_tries.user_id
                ORDER BY own.run_ms, own.race_id LIMIT 1
            ) AS race_id
            FROM first_tries WHERE challenge_id = $2 AND {who} AND {IS_LISTED}
            LIMIT {_NO_LIMIT}
        ) best, challenge_times run
        WHERE run.race_id = best.race_id AND run.user_id = best.user_id AND run.challenge_id = $2
        ORDER BY run_ms, best.race_id, seat LIMIT {TIMES_SHOWN}""",
        challenge.location.id,
        challenge.id,
    )
    return [_Best(*row) for row in rows]


async def _count_ahead(reader: Reader, challenge: Challenge, time_ms: int) -> int:
    """Count the people whose best shows as quicker than this time."""
    [(ahead,)] = await reader.fetch(
        f"""SELECT COUNT(*) FROM (
            SELECT DISTINCT own.user_id {_COUNTED_RUNS} AND {shown_ms_sql("own.run_ms")} < $3
        ) ahead WHERE {IS_LISTED}""",
        challenge.location.id,
        challenge.id,
        shown_ms(time_ms),
    )
    return int(ahead)


async def _inputs_without_wait(reader: Reader, best: _Best) -> tuple[Input, ...]:
    query = "SELECT inputs, start_ms FROM results WHERE race_id = $1 AND seat = $2"
    return tuple(
        given._replace(at_ms=given.at_ms - start_ms)
        for inputs, start_ms in await reader.fetch(query, best.race_id, best.seat)
        for given in decode_inputs(inputs)
    )
