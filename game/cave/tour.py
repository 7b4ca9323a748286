"""Look-ahead over gem order: the cheapest way to pick up the missing gems and reach the exit."""

from collections.abc import Mapping
from functools import cache
from itertools import islice
from typing import NamedTuple

from game.cave.bits import BitGrid, each_bit
from game.cave.forecast import Forecast, ends_in_a_pocket, ends_in_a_trap
from game.cave.world import MOVES, Cave
from game.grid import Cell

NEXT_VISITS_TRIED = 8
TOURS_KEPT = 40
FIRST_LEGS_TRIED = 6
LOYALTY = 2
"""Turns that another gem must save before the agent turns back for it."""


class Leg(NamedTuple):
    goal: Cell
    actions: list[str]


class _Visit(NamedTuple):
    gem: int
    stand: int
    """Where to take it from: its own cell, or a neighbour if it lies under a boulder."""
    extra: float


class _Tour(NamedTuple):
    cost: float
    stand: int
    taken: int
    first: _Visit


def first_leg(cave: Cave, surcharges: Mapping[Cell, float], current_goal: Cell | None) -> Leg | None:
    """The start of the best tour of these gems; None if every likely start is shut or a trap."""
    grid = BitGrid(cave)
    forecast = Forecast(cave, grid)
    if cave.gems >= cave.gems_needed:
        turns = forecast.arrivals(grid.bit(cave.exit)).get(grid.bit(cave.exit))
        return Leg(cave.exit, forecast.route(cave.exit, turns)) if turns else None
    visits: dict[int, list[_Visit]] = {}
    for cell, surcharge in surcharges.items():
        gem = grid.bit(cell)
        for stand in each_bit(gem & forecast.floor or grid.around(gem) & forecast.floor):
            visits.setdefault(stand, []).append(_Visit(gem, stand, surcharge + (stand != gem)))
    arrivals = forecast.arrivals(sum(visits))
    tours = [
        _Tour(turns + visit.extra - LOYALTY * (grid.cell(visit.gem) == current_goal), stand, visit.gem, visit)
        for stand, turns in arrivals.items()
        for visit in visits[stand]
        if turns or stand != visit.gem
    ]
    ranked = [*_complete(grid, forecast.floor, visits, tours, cave), *sorted(tours)]
    last_resort = None
    for first in islice(dict.fromkeys(tour.first for tour in ranked), FIRST_LEGS_TRIED):
        goal, last_cell = grid.cell(first.gem), grid.cell(first.stand)
        grab = [move for move, way in MOVES.items() if way.of(last_cell) == goal]
        actions = forecast.route(last_cell, arrivals[first.stand]) + grab
        if ends_in_a_trap(cave, actions):
            continue
        if not ends_in_a_pocket(cave, actions):
            return Leg(goal, actions)
        last_resort = last_resort or Leg(goal, actions)
    return last_resort


def _complete(
    grid: BitGrid, floor: int, visits: dict[int, list[_Visit]], tours: list[_Tour], cave: Cave
) -> list[_Tour]:
    """Best first. Tours grow a gem at a time, and of those that end alike only the cheapest is kept."""
    stands = sum(visits)

    @cache
    def nearest(start: int) -> list[tuple[float, _Visit]]:
        return [
            (turns + visit.extra, visit)
            for stand, turns in _distances(grid, floor, start, stands).items()
            for visit in visits[stand]
        ]

    to_exit = _distances(grid, floor, grid.bit(cave.exit), stands)
    tours = [tour for tour in tours if tour.stand in to_exit]
    for _ in range(cave.gems_needed - cave.gems - 1):
        best: dict[_Visit, _Tour] = {}
        for cost, stand, taken, first in tours:
            tried = 0
            for turns, visit in nearest(stand):
                if visit.gem & taken:
                    continue
                rival = best.get(visit)
                if rival is None or cost + turns < rival.cost:
                    best[visit] = _Tour(cost + turns, visit.stand, taken | visit.gem, first)
                tried += 1
                if tried == NEXT_VISITS_TRIED:
                    break
        tours = sorted(best.values())[:TOURS_KEPT]
    return sorted(tours, key=lambda tour: tour.cost + to_exit[tour.stand])


def _distances(grid: BitGrid, floor: int, start: int, stands: int) -> dict[int, int]:
    """Give the turns from a cell to each of these stands, nearest first."""
    turns_to = {}
    for turns, ring in enumerate(grid.rings(start, floor)):
        if ring & stands:
            for stand in each_bit(ring & stands):
                turns_to[stand] = turns
            stands &= ~ring
            if not stands:
                break
    return turns_to
