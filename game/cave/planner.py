"""Deliberative layer, second step: A* to one gem or to the exit.

It knows no enemies, and sees boulders where they will come to rest. It plans through one or under one only
at a high price, and getting past is the reflexes' job.
They report the cells that they could not cross, and the next plan avoids those.
"""

import heapq
from collections.abc import Set

from game.cave.bits import BitGrid, each_bit
from game.cave.world import Cave
from game.grid import DIRECTIONS, Cell, Direction, around, manhattan

BOULDER_TOLL = 20
"""Far more than a manoeuvre takes, as many fail, and the rest let loose a boulder."""
FALLING_TOLL = 4
"""About the wait for a falling boulder to leave a cell."""
SIDEWAYS = (Direction.LEFT, Direction.RIGHT)


def plan_route(cave: Cave, goal: Cell, avoid: Set[Cell] = frozenset()) -> list[str] | None:
    """The moves to `goal`. The last one takes a gem that lies under a boulder without entering its cell."""
    obstacles = _with_cells_below(cave.resting_places())
    falling = _with_cells_below({cell for cell, drops_on in cave.boulders.items() if drops_on})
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
            if (toll or (cell in obstacles and cell != cave.position)) and way not in SIDEWAYS:
                continue
            if onward in falling:
                toll += FALLING_TOLL
            if (cost := costs[cell] + 1 + toll) < costs.get(onward, cost + 1):
                costs[onward], came_by[onward] = cost, (cell, way)
                remaining = manhattan(onward, goal)
                heapq.heappush(frontier, (cost + remaining, remaining, onward))
    return None


def walking_distances(cave: Cave, start: Cell) -> dict[Cell, int]:
    """The turns to each gem. One that is shut off by boulders counts as a straight line and the toll."""
    grid = BitGrid(cave)
    resting = grid.bits(cave.resting_places())
    floor = grid.ground & ~(resting | grid.below(resting))
    distances = {gem: manhattan(start, gem) + BOULDER_TOLL for gem in cave.gem_cells}
    unseen = grid.bits(cave.gem_cells)
    for turns, ring in enumerate(grid.rings(grid.bit(start), floor), 1):
        for gem in each_bit(grid.around(ring) & unseen):
            distances[grid.cell(gem)] = turns
            unseen ^= gem
    return distances


def _with_cells_below(boulders: set[Cell]) -> set[Cell]:
    return boulders | {(row + 1, column) for row, column in boulders}


def _retrace(came_by: dict[Cell, tuple[Cell, Direction]], start: Cell, cell: Cell) -> list[str]:
    moves = []
    while cell != start:
        cell, way = came_by[cell]
        moves.append(way.value)
    return moves[::-1]
