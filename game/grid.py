"""Cells, directions and breadth-first search."""

from collections.abc import Callable, Iterable
from enum import StrEnum

Cell = tuple[int, int]
"""Row and column, counted from the top left."""


class LayoutError(ValueError):
    """The text does not describe a playable layout."""


class Direction(StrEnum):
    """Listed in the order in which searches break ties."""

    LEFT = "left"
    UP = "up"
    RIGHT = "right"
    DOWN = "down"

    def of(self, cell: Cell) -> Cell:
        rows, columns = _OFFSETS[self]
        return cell[0] + rows, cell[1] + columns


DIRECTIONS = tuple(Direction)
_OFFSETS = dict(zip(DIRECTIONS, [(0, -1), (-1, 0), (0, 1), (1, 0)], strict=True))


def around(cell: Cell) -> tuple[Cell, Cell, Cell, Cell]:
    """The four neighbours, in the order of `DIRECTIONS`."""
    row, column = cell
    return (row, column - 1), (row - 1, column), (row, column + 1), (row + 1, column)


def manhattan(one: Cell, other: Cell) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def distances_from(origin: Cell, neighbours: Callable[[Cell], Iterable[Cell]]) -> dict[Cell, int]:
    """The fewest hops to every cell that can be reached."""
    distances, queue = {origin: 0}, [origin]
    for cell in queue:
        for onward in neighbours(cell):
            if onward not in distances:
                distances[onward] = distances[cell] + 1
                queue.append(onward)
    return distances


def parse_rows(text: str, alphabet: str, max_size: int = 100) -> list[str]:
    """The rows of a rectangular layout. Errors count lines and columns from 1, as editors do."""
    lines = [line.strip() for line in text.removeprefix("\ufeff").splitlines()]
    filled = [number for number, line in enumerate(lines) if line]
    if not filled:
        raise LayoutError("The layout is empty.")
    rows = lines[filled[0] : filled[-1] + 1]
    if len(rows) > max_size:
        raise LayoutError(f"Line {filled[0] + max_size + 1} is past the limit of {max_size} rows.")
    for number, row in enumerate(rows, filled[0] + 1):
        if len(row) > max_size:
            raise LayoutError(f"Line {number} has {len(row)} columns; the limit is {max_size}.")
        for column, character in enumerate(row, 1):
            if character not in alphabet:
                raise LayoutError(
                    f"Line {number}, column {column}: unknown character {character!r}; "
                    f"use one of {' '.join(alphabet)}"
                )
        if len(row) != len(rows[0]):
            raise LayoutError(f"Line {number} has {len(row)} columns, but the first row has {len(rows[0])}.")
    return rows
