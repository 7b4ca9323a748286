"""Generates the daily rink, which gets harder from Monday to Sunday.

The length of the best route says too little about how hard it is to find. So a rink is also chosen for its
odds: how likely someone is to guess that route. `benchmarks/daily.py` measures the outcome.
"""

from random import Random
from typing import NamedTuple

from game.grid import Cell
from game.ice.generator import FEWEST_STOPS, draft_rinks, greed_arrives
from game.ice.layout import Rink


class Grade(NamedTuple):
    """How hard one weekday's rink is."""

    fewest_taps: int
    lowest_odds: float
    highest_odds: float


GRADES = (
    Grade(5, 0.45, 0.67),
    Grade(6, 0.33, 0.50),
    Grade(6, 0.25, 0.33),
    Grade(7, 0.22, 0.30),
    Grade(7, 0.12, 0.20),
    Grade(8, 0.06, 0.11),
    Grade(9, 0.00, 0.05),
)
"""From Monday to Sunday."""
SLIDES_IN_SIGHT = 3
"""A treasure that is this near takes no guessing."""
WORST_SETBACK = 4
"""No stop is more than this many taps further from the treasure than the start."""
MOST_DRAFTS = 1500
"""After this many, the nearest to the grade will do."""


def generate_daily_rink(seed: int, weekday: int) -> Rink:
    """Make the rink for a weekday, where Monday is 0. It is too slow for an event loop."""
    grade = GRADES[weekday]
    near_misses: dict[float, Rink] = {}
    for tried, rink in enumerate(draft_rinks(Random(seed), grade.fewest_taps)):
        if _is_playable(rink):
            miss = _distance_from_grade(rink, grade)
            if not miss:
                return rink
            near_misses[miss] = rink
        if near_misses and tried >= MOST_DRAFTS:
            break
    return near_misses[min(near_misses)]


def odds_of_guessing(rink: Rink) -> float:
    """The chance of taking a best route by guessing each slide until the treasure is in sight."""
    return _odds_after(rink, [rink.start])


def _odds_after(rink: Rink, route: list[Cell]) -> float:
    to_go = rink.moves_to_target
    here = route[-1]
    if to_go[here] <= SLIDES_IN_SIGHT:
        return 1
    choices = [stop for stop in rink.stops[here] if stop not in route]
    good_choices = [stop for stop in choices if to_go[stop] < to_go[here]]
    return sum(_odds_after(rink, [*route, stop]) for stop in good_choices) / len(choices)


def _is_playable(rink: Rink) -> bool:
    """Whether it has room to go wrong and no trap, and defeats heading straight for the treasure."""
    return len(rink.stops) >= FEWEST_STOPS and not rink.traps and not greed_arrives(rink)


def _distance_from_grade(rink: Rink, grade: Grade) -> float:
    """How far a rink is from what the grade asks for, which is 0 if it fits."""
    odds = odds_of_guessing(rink)
    setback = max(rink.moves_to_target.values()) - rink.fewest_taps
    odds_miss = max(0, grade.lowest_odds - odds, odds - grade.highest_odds)
    setback_miss = max(0, setback - WORST_SETBACK)
    return odds_miss + setback_miss
