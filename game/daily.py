"""The daily maze: its medals, its streaks and its races."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import cast

from game.course import Controls, Input, RivalMove, TimeLimits
from game.maze.course import MazeCourse
from game.maze.layout import Maze
from game.modes import MODES, RaceSettings
from game.race import GHOST_SEAT, Race, Rival

DAILY = RaceSettings("big maze", difficulty="daily")
"""It has no agent. Its own difficulty keeps it off the other boards."""
SECONDS_PER_DAY = 86_400
TIME_LIMIT_MS = MODES[DAILY.mode].limits.total_ms


class Medal(IntEnum):
    """Each is worth its value in points."""

    NONE = 0
    BRONZE = 1
    SILVER = 2
    GOLD = 3


EXTRA_TAPS_ALLOWED = {Medal.GOLD: 0, Medal.SILVER: 2, Medal.BRONZE: 6}


def medal_for(extra_taps: int) -> Medal:
    return next((medal for medal, allowed in EXTRA_TAPS_ALLOWED.items() if extra_taps <= allowed), Medal.NONE)


def day_of(unix_seconds: float) -> int:
    return int(unix_seconds // SECONDS_PER_DAY)


def streak(finished_days: Iterable[int], today: int) -> int:
    """Days in a row. Today's maze may still be to come."""
    days = set(finished_days)
    last = first = today if today in days else today - 1
    while first in days:
        first -= 1
    return last - first


def daily_race(layout: str, seed: int, ghost_name: str = "", ghost_inputs: Sequence[Input] = ()) -> Race:
    moves = [RivalMove(*given) for given in ghost_inputs]
    ghost = Rival(moves, ghost_name, GHOST_SEAT, Controls.RUN)
    limits = TimeLimits(grace_ms=TIME_LIMIT_MS, total_ms=TIME_LIMIT_MS)
    return Race(MODES[DAILY.mode].load(layout, seed), DAILY.controls, limits, ghost)


def fewest_taps(race: Race) -> int:
    return cast(MazeCourse, race.course).fewest_taps(race.controls)


def medal_earned(layout: str, taps: int) -> Medal:
    return medal_for(taps - Maze.parse(layout).fewest_taps)
