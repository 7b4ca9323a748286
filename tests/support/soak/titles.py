"""A cup's title is with the first person home in its final who is not banned, or else whoever came closest.

Nobody inherits from someone who has deleted their data: their anonymous seat keeps it.
"""

from itertools import groupby
from typing import NamedTuple

from tests.support.soak.findings import Check


class Finalist(NamedTuple):
    user_id: int | None
    place: int | None
    has_set_off: bool
    is_banned: bool


async def check_titles(database, place, findings):
    rows = await database.fetch(
        """SELECT final_id, outcome,
            (SELECT user_id FROM cup_wins WHERE race_id = final_id),
            user_id, place, steps > 0 AND left_early = 0 AND held_ms IS NULL,
            EXISTS (SELECT 1 FROM bans WHERE guild_id = $1 AND user_id = results.user_id)
        FROM cups JOIN races ON races.id = final_id JOIN results ON race_id = final_id
        WHERE cups.guild_id = $1 AND phase IN ('divisions', 'won')
        ORDER BY final_id, place IS NULL, place, standing""",
        place,
    )
    for (final_id, outcome, holder), grouped in groupby(rows, key=lambda row: tuple(row[:3])):
        racers = [Finalist(*row[3:]) for row in grouped]
        heir = _heir(racers, outcome)
        if holder and next((one.is_banned for one in racers if one.user_id), False):
            findings.note_use("titles passed on by a ban", final_id)
        fault = f"the title of final {final_id} is with {holder}, not {heir}, of {racers}"
        holds = holder == (heir and heir.user_id)
        findings.judge(Check.TITLES, holds, lambda fault=fault: fault)


def _heir(racers, outcome):
    people = [one for one in racers if one.user_id and not one.is_banned]
    if people and people[0].place:
        return people[0]
    return next((one for one in people if one.has_set_off), None) if outcome == "time up" else None
