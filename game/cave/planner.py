"""Deliberative layer, second step: A* to one gem or to the exit.

It knows no enemies, and plans straight through a boulder or under one, at a price: getting past is
the reflexes' job. They report the cells that they could not cross, and the next plan avoids those.
"""

import heapq
from collections.abc import Set

from game.cave.world import Cave
from game.grid import DIRECTIONS, Cell, Direction, around, manhattan

BOULDER_TOLL = 4
"""About the turns that a manoeuvre adds."""
SIDEWAYS = (Direction.LEFT, Direction.RIGHT)


def plan_route(cave: Cave, goal: Cell, avoid: Set[Cell] = frozenset()) -> list[str] | None:
    """The moves to `goal`. The last one takes a gem that lies under a boulder without entering its cell."""
    resting = {cell for cell, drops_on in cave.boulders.items() if drops_on is None}
    obstacles = resting | {Direction.DOWN.of(cell) for cell in resting}
    came_by: dict[Cell, tuple[Cell, Direction]] = {}
    costs = {cave.position: 0}
    frontier = [(0, 0, cave.position)]
    while frontier:
        _, _, cell = heapq.heappop(frontier)
        if cell == goal:
            return _retrace(came_by, cave.position, goal)
        for way, onward in zip(DIRECTIONS, around(cell), strict=True):
            if onward not in cave.ground or onward in avoid:
                continue
            toll = BOULDER_TOLL if onward in obstacles and onward != goal else 0
            if (toll or cell in obstacles) and way not in SIDEWAYS:
                continue
            if (cost := costs[cell] + 1 + toll) < costs.get(onward, cost + 1):
                costs[onward], came_by[onward] = cost, (cell, way)
                remaining = manhattan(onward, goal)
                heapq.heappush(frontier, (cost + remaining, remaining, onward))
    return None


def _retrace(came_by: dict[Cell, tuple[Cell, Direction]], start: Cell, cell: Cell) -> list[str]:
    moves = []
    while cell != start:
        cell, way = came_by[cell]
        moves.append(way.value)
    return moves[::-1]
