"""Mazes of even difficulty: the route is laid first, then dead ends grow from it."""

from dataclasses import dataclass
from random import Random

from game.grid import Cell, around, manhattan
from game.maze.layout import Maze

DECOY_DEPTH = 3
"""A shallower dead end is seen through at a glance."""


@dataclass(frozen=True, slots=True)
class MazeBand:
    """What every maze of one size has in common, so that times compare."""

    size: int
    moves: range
    taps: range
    decoys: int


STANDARD = MazeBand(size=8, moves=range(16, 23), taps=range(9, 13), decoys=2)
BIG = MazeBand(size=11, moves=range(28, 33), taps=range(15, 18), decoys=4)


def generate_maze(seed: int, band: MazeBand = STANDARD) -> Maze:
    """A maze with exactly one route. It is longer than the straight way, so it must turn away once."""
    rng = Random(seed)
    grid = frozenset((row, column) for row in range(band.size) for column in range(band.size))
    while True:
        carving = _Carving(grid, rng)
        route = carving.lay_route((band.size - 1, band.size - 1), band)
        if route and carving.add_dead_ends(route, band):
            return Maze(band.size, band.size, frozenset(carving.open_cells), route[0], route[-1])


class _Carving:
    def __init__(self, grid: frozenset[Cell], rng: Random) -> None:
        self.open_cells: set[Cell] = set()
        self._rng = rng
        # A wall may be opened while it touches one open cell; opening it later would make a loop.
        self._untouched = set(grid)
        self._openable: set[Cell] = set()

    def _open(self, cell: Cell) -> None:
        self.open_cells.add(cell)
        self._untouched.discard(cell)
        self._openable.discard(cell)
        for wall in around(cell):
            if wall in self._untouched:
                self._untouched.remove(wall)
                self._openable.add(wall)
            else:
                self._openable.discard(wall)

    def _options(self, cell: Cell) -> list[Cell]:
        return [wall for wall in around(cell) if wall in self._openable]

    def lay_route(self, target: Cell, band: MazeBand) -> list[Cell] | None:
        """A random walk to the target within the band's length; None if it strands itself."""
        route = [(0, 0)]
        self._open(route[0])
        while (here := route[-1]) != target:
            moves_left = band.moves[-1] - len(route)
            options = [cell for cell in self._options(here) if manhattan(cell, target) <= moves_left]
            if not options:
                return None
            # Going straight is favoured, as every turn costs a tap.
            straight = [cell for cell in options if len(route) > 1 and not _turns(route[-2], cell)]
            route.append(target if target in options else self._rng.choice(options + straight))
            self._open(route[-1])
        return route if len(route) - 1 in band.moves else None

    def add_dead_ends(self, route: list[Cell], band: MazeBand) -> bool:
        """Branches off the route; tells whether the maze came out within the band."""
        corners = {
            cell
            for before, cell, after in zip(route, route[1:], route[2:], strict=False)
            if _turns(before, after)
        }
        stops = {route[0], *corners}
        if len(stops) > band.taps[-1]:
            return False
        decoys, branches = 0, []
        for fork in self._rng.sample(route[:-1], len(route) - 1):
            if fork in stops or len(stops) < band.taps[-1]:
                branch = self._dig(fork, limit=band.size - 2)
                if branch:
                    stops.add(fork)
                decoys += len(branch) >= DECOY_DEPTH
                branches += branch
        for cell in branches:  # grows while it is read, until no room is left
            branches += self._dig(cell, limit=band.size)
        return len(stops) in band.taps and decoys >= band.decoys

    def _dig(self, cell: Cell, limit: int) -> list[Cell]:
        dug: list[Cell] = []
        while len(dug) < limit and (options := self._options(cell)):
            cell = self._rng.choice(options)
            self._open(cell)
            dug.append(cell)
        return dug


def _turns(before: Cell, after: Cell) -> bool:
    return before[0] != after[0] and before[1] != after[1]
