"""A rink of ice and rocks, and the slides across it."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from game.faults import Fault, LayoutError
from game.grid import Cell, Direction, distances_from, parse_rows
from game.maze.layout import OPEN, WALL, Maze

START, TREASURE = "S", "T"


def clear_run(ice: frozenset[Cell], cell: Cell, way: Direction) -> list[Cell]:
    """The cells ahead, up to a rock or the edge."""
    crossed, (rows, columns) = [], way.of((0, 0))
    while (cell := (cell[0] + rows, cell[1] + columns)) in ice:
        crossed.append(cell)
    return crossed


@dataclass(frozen=True)
class Rink(Maze):
    """A maze whose walls are rocks. A slide cannot always be undone, so its moves are one-way."""

    @classmethod
    def parse(cls, text: str, start: Cell | None = None, target: Cell | None = None) -> Self:
        """Reads `#` as rock and `.` as ice. `S` and `T` mark the start and treasure, unless given."""
        rows = parse_rows(text, WALL + OPEN + START + TREASURE)
        tiles = {(r, c): tile for r, row in enumerate(rows) for c, tile in enumerate(row)}

        def only(sign: str) -> Cell:
            cells = [cell for cell, tile in tiles.items() if tile == sign]
            message = f"A rink needs exactly one {sign}, but this has {len(cells)}."
            if not cells:
                raise LayoutError(message, Fault.MISSING_SIGN, allowed=(sign,))
            if len(cells) > 1:
                raise LayoutError(message, Fault.SECOND_SIGN, cell=cells[1], found=sign)
            return cells[0]

        ice = frozenset(cell for cell, tile in tiles.items() if tile != WALL)
        return cls(len(rows), len(rows[0]), ice, start or only(START), target or only(TREASURE))

    def __str__(self) -> str:
        rows = [list(row) for row in super().__str__().splitlines()]
        for (row, column), sign in (self.start, START), (self.target, TREASURE):
            rows[row][column] = sign
        return "\n".join(map("".join, rows))

    def slide(self, cell: Cell, way: Direction) -> list[Cell]:
        """The cells that one tap crosses: straight on until a rock, the edge or the treasure."""
        crossed = clear_run(self.open_cells, cell, way)
        return crossed[: crossed.index(self.target) + 1] if self.target in crossed else crossed

    def after_move(self, cell: Cell, way: Direction) -> Cell:
        crossed = self.slide(cell, way)
        return crossed[-1] if crossed else cell

    @cached_property
    def stops(self) -> dict[Cell, list[Cell]]:
        """Every cell on which a racer can come to rest, and where the slides from it end."""
        stops: dict[Cell, list[Cell]] = {}

        def onward(cell: Cell) -> list[Cell]:
            ways = [] if cell == self.target else self.exits(cell)
            stops[cell] = [self.after_move(cell, way) for way in ways]
            return stops[cell]

        distances_from(self.start, onward)
        return stops

    @cached_property
    def moves_to_target(self) -> dict[Cell, int]:
        """The fewest slides from each stop that has a way to the treasure."""
        leading_to = defaultdict(list)
        for stop, ends in self.stops.items():
            for end in ends:
                leading_to[end].append(stop)
        return distances_from(self.target, leading_to.__getitem__)

    @cached_property
    def fewest_taps(self) -> int:
        return self.moves_to_target[self.start]

    @property
    def traps(self) -> set[Cell]:
        """The stops from which the treasure is out of reach."""
        return self.stops.keys() - self.moves_to_target.keys()

    @property
    def best_route(self) -> list[tuple[Cell, Direction]]:
        """Each slide of a shortest route, with the cell on which it begins."""
        return [(stop, way) for stop in self.route_from(self.start) if (way := self.toward_target(stop))]
