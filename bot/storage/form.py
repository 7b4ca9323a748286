"""People's recent races, from which a handicap is worked out."""

import json
from collections.abc import Sequence

from bot.storage.counting import CUP_KINDS, PRIVATE_KINDS
from bot.storage.database import Reader
from game.course import Input
from game.handicap import FEWEST_TAPS, RECENT_RACES, PastRace, Waits, work_out_waits
from game.modes import MODES, Kind, RaceSettings

_WON_HANDICAP = f"""place = 1 AND results.kind = '{Kind.HANDICAP}' AND EXISTS (
    SELECT 1 FROM results other WHERE other.race_id = results.race_id AND other.user_id <> results.user_id
)"""


async def starting_waits(
    reader: Reader,
    location_id: int,
    settings: RaceSettings,
    user_ids: Sequence[int],
    rival_time_ms: int | None,
) -> Waits:
    """Work out each racer's wait in a handicap race, from their recent races.

    `rival_time_ms` is the rival's time without any wait.
    """
    recent = await _recent_races(reader, location_id, settings, user_ids) if user_ids else {}
    mode = MODES[settings.mode]
    return work_out_waits(recent, rival_time_ms, mode.limits, mode.spread)


async def _recent_races(
    reader: Reader, location_id: int, settings: RaceSettings, user_ids: Sequence[int]
) -> dict[int, list[PastRace]]:
    # Where the controls make no difference, races may be stored with either.
    plays_alike = f"controls = '{settings.controls}'" if MODES[settings.mode].can_step else "TRUE"
    # A select for each person stops at their newest rows, where a window function would read them all.
    # Private runs are left out, as a person may have seen the course before. So are cups, as one
    # evening's rounds would push out all the races that the waits have been learnt from.
    selects = [
        f"""SELECT * FROM (
            SELECT race_id, user_id, taps, inputs, place, start_ms, {_WON_HANDICAP}
            FROM results JOIN races ON races.id = results.race_id
            WHERE user_id = ${number} AND results.guild_id = $1 AND races.mode = $2 AND {plays_alike}
                AND results.counted = 1 AND results.kind NOT IN {PRIVATE_KINDS} AND taps >= {FEWEST_TAPS}
                AND results.kind NOT IN {CUP_KINDS}
            ORDER BY race_id DESC LIMIT {RECENT_RACES}
        ) AS recent"""
        for number in range(3, 3 + len(user_ids))
    ]
    query = f"{' UNION ALL '.join(selects)} ORDER BY race_id DESC"
    rows = await reader.fetch(query, location_id, settings.mode, *user_ids)
    recent: dict[int, list[PastRace]] = {user_id: [] for user_id in user_ids}
    for _race_id, user_id, taps, inputs, place, start_ms, won in rows:
        last_tap = Input(*json.loads(inputs)[-1])
        recent[user_id].append(PastRace(taps, last_tap.at_ms, place is not None, start_ms, bool(won)))
    return recent
