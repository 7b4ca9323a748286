"""A maze and the ways through it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

from game.faults import Fault, LayoutError
from game.grid import DIRECTIONS, Cell, Direction, around, distances_from, parse_rows

WALL, OPEN = "#", "."


@dataclass(frozen=True)
class Maze:
    height: int
    width: int
    open_cells: frozenset[Cell]
    start: Cell
    target: Cell

    def __post_init__(self) -> None:
        for role, cell in ("start", self.start), ("target", self.target):
            if cell not in self.open_cells:
                raise LayoutError(
                    f"The {role} {cell} is not an open cell of the maze.", Fault.WALLED_END, cell=cell
                )

    @classmethod
    def parse(cls, text: str, start: Cell | None = None, target: Cell | None = None) -> Self:
        """Reads `#` as wall and `.` as open. The start is top left and the target bottom right by default."""
        rows = parse_rows(text, WALL + OPEN)
        height, width = len(rows), len(rows[0])
        cells = frozenset((r, c) for r, row in enumerate(rows) for c, tile in enumerate(row) if tile == OPEN)
        return cls(height, width, cells, start or (0, 0), target or (height - 1, width - 1))

    def __str__(self) -> str:
        return self.walls_text

    @cached_property
    def walls_text(self) -> str:
        """Its rows as lines of `#` and `.`."""
        return "\n".join(
            "".join(OPEN if (row, column) in self.open_cells else WALL for column in range(self.width))
            for row in range(self.height)
        )

    def neighbours(self, cell: Cell) -> list[Cell]:
        return [onward for onward in around(cell) if onward in self.open_cells]

    def exits(self, cell: Cell) -> list[Direction]:
        return [
            way for way, onward in zip(DIRECTIONS, around(cell), strict=True) if onward in self.open_cells
        ]

    def after_move(self, cell: Cell, way: Direction) -> Cell:
        """Where one of the agent's moves ends. A blocked one ends where it began."""
        onward = way.of(cell)
        return onward if onward in self.open_cells else cell

    @cached_property
    def moves_to_target(self) -> dict[Cell, int]:
        return distances_from(self.target, self.neighbours)

    def toward_target(self, cell: Cell) -> Direction | None:
        """The first move of a shortest path; None on the target or where it cannot be reached."""
        closer = self.moves_to_target.get(cell, 0) - 1
        return next(
            (way for way in DIRECTIONS if self.moves_to_target.get(self.after_move(cell, way)) == closer),
            None,
        )

    def route_from(self, cell: Cell) -> tuple[Cell, ...]:
        """A shortest path to the target with both ends included, or nothing if there is none."""
        route = [cell]
        while way := self.toward_target(route[-1]):
            route.append(self.after_move(route[-1], way))
        return tuple(route) if route[-1] == self.target else ()

    def slide(self, cell: Cell, way: Direction) -> list[Cell]:
        """The cells that one tap crosses: straight on until a wall, a side opening or the target."""
        crossed = []
        while (cell := way.of(cell)) in self.open_cells:
            crossed.append(cell)
            if cell == self.target or len(self.neighbours(cell)) > 2:
                break
        return crossed

    @cached_property
    def fewest_taps(self) -> int:
        def stops(cell: Cell) -> list[Cell]:
            return [self.slide(cell, way)[-1] for way in self.exits(cell)]

        return distances_from(self.start, stops)[self.target]
