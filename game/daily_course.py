"""One day's course, and how a run on it is scored.

The course is a rink. Days up to the upgrade that brought rinks have a big maze, and keep the rules that
they were played by: every tap counts toward the medal, and time alone decides the ranking.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from game.course import Controls, Input, RivalMove
from game.daily import Medal, medal_for, weekday_of
from game.daily_rink import generate_daily_rink
from game.grid import Cell, Direction, distances_from
from game.ice.layout import Rink
from game.maze.layout import Maze
from game.modes import Kind, RaceSettings
from game.race import GHOST_SEAT, Rival

RINK_MODE = "ice"


class DailyScore(NamedTuple):
    """What a finish is ranked by. The lower score is the better."""

    taps: int
    """0 on a maze."""
    time_ms: int


class DailyFinish(NamedTuple):
    """How well a finished run went."""

    score: DailyScore
    extra_taps: int
    medal: Medal


@dataclass(frozen=True)
class DailyCourse:
    """The course that everyone plays on one day."""

    mode: str
    seed: int
    layout: str

    @property
    def is_rink(self) -> bool:
        return self.mode == RINK_MODE

    @property
    def settings(self) -> RaceSettings:
        """The settings of a run on it. There is no agent, so the difficulty is only a name."""
        return RaceSettings(self.mode, difficulty="daily", kind=Kind.DAILY)

    @property
    def fewest_taps(self) -> int:
        return self._grid.fewest_taps

    def count_taps(self, inputs: Sequence[Input]) -> int:
        """Count the taps that a run is charged for."""
        return len(self._stops(inputs))

    def judge(self, inputs: Sequence[Input]) -> DailyFinish:
        """Work out the score and medal of a finished run."""
        taps = self.count_taps(inputs)
        score = DailyScore(taps if self.is_rink else 0, inputs[-1].at_ms)
        extra_taps = taps - self.fewest_taps
        return DailyFinish(score, extra_taps, medal_for(extra_taps))

    def taps_that_gained(self, inputs: Sequence[Input]) -> list[bool]:
        """Tell for each counted tap whether it left fewer to go than ever before.

        In a finished run, those that did not are as many as its extra taps.
        """
        to_go = self._taps_to_go()
        best = to_go[self._grid.start]
        gains = []
        for stop in self._stops(inputs):
            gains.append(to_go[stop] < best)
            best = min(best, to_go[stop])
        return gains

    @cached_property
    def _grid(self) -> Maze:
        return Rink.parse(self.layout) if self.is_rink else Maze.parse(self.layout)

    def _stops(self, inputs: Sequence[Input]) -> list[Cell]:
        """List where each counted tap left the player.

        On a rink, a tap that moves nothing is free. Any accidental double tap is one, as the first of the two
        slides up to a rock or the edge, and that should not cost the day's only try at gold.
        """
        here = self._grid.start
        stops = []
        for given in inputs:
            crossed = self._grid.slide(here, Direction(given.action))
            if crossed:
                here = crossed[-1]
            if crossed or not self.is_rink:
                stops.append(here)
        return stops

    def _taps_to_go(self) -> dict[Cell, int]:
        grid = self._grid
        leading_to: defaultdict[Cell, list[Cell]] = defaultdict(list)
        for cell in grid.open_cells:
            for way in grid.exits(cell):
                stop = grid.slide(cell, way)[-1]
                leading_to[stop].append(cell)
        return distances_from(grid.target, leading_to.__getitem__)


def new_daily_course(day: int, seed: int) -> DailyCourse:
    """Make a day's course. It is too slow for an event loop."""
    rink = generate_daily_rink(seed, weekday_of(day))
    return DailyCourse(RINK_MODE, seed, str(rink))


def ghost_of(name: str, inputs: Sequence[Input]) -> Rival:
    """Turn a recorded run into a rival. One with no inputs stays out of the race."""
    moves = [RivalMove(given.at_ms, given.action) for given in inputs]
    return Rival(moves, name, GHOST_SEAT, Controls.RUN)
