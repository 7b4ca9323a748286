"""The daily maze: its medals, its streaks and its races."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from enum import IntEnum

from game.course import Controls, Input, RivalMove
from game.grid import Cell, distances_from
from game.maze.course import MazeCourse, MazeRun
from game.maze.layout import Maze
from game.modes import MODES, Kind, RaceSettings, prepare_race
from game.race import GHOST_SEAT, Race, Rival

DAILY = RaceSettings("big maze", difficulty="daily", kind=Kind.DAILY)
"""It has no agent, so its difficulty is only a name."""
SECONDS_PER_DAY = 86_400
TIME_LIMIT_MS = MODES[DAILY.mode].limits.total_ms
UNHURRIED_LIMIT_MS = 3_600_000
"""On a text board. It only ends a run that has been abandoned."""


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


def ghost_of(name: str, inputs: Sequence[Input]) -> Rival:
    return Rival([RivalMove(*given) for given in inputs], name, GHOST_SEAT, Controls.RUN)


def daily_race(layout: str, seed: int) -> Race:
    return prepare_race(DAILY, seed, layout, ghost_of("", ()))


def fewest_taps(race: Race[MazeRun]) -> int:
    return MazeCourse(race.rival.run.maze).fewest_taps(race.controls)


def taps_that_gained(layout: str, inputs: Sequence[Input]) -> list[bool]:
    """For each tap, whether it left fewer to go than ever before. A finish's others are its extra taps."""
    maze = Maze.parse(layout)
    leading_to: defaultdict[Cell, list[Cell]] = defaultdict(list)
    for cell in maze.open_cells:
        for way in maze.exits(cell):
            leading_to[maze.slide(cell, way)[-1]].append(cell)
    to_go = distances_from(maze.target, leading_to.__getitem__)
    run, best, gains = MazeRun(maze, DAILY.controls), to_go[maze.start], []
    for given in inputs:
        run.play(given.action)
        gains.append(to_go[run.position] < best)
        best = min(best, to_go[run.position])
    return gains


def medal_earned(layout: str, taps: int) -> Medal:
    return medal_for(taps - Maze.parse(layout).fewest_taps)
