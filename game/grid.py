"""Cells, directions and breadth-first search."""

from collections.abc import Callable, Iterable
from enum import StrEnum

from game.faults import Fault, LayoutError

Cell = tuple[int, int]
"""Row and column, counted from the top left."""
MAX_SIDE = 100
"""The most rows, and the most columns, of any layout."""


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


def parse_rows(text: str, alphabet: str, max_size: int = MAX_SIDE) -> list[str]:
    """The rows of a rectangular layout. Errors count lines and columns from 1, as editors do."""
    rows = [row.strip() for row in text.removeprefix("\ufeff").strip().splitlines()]
    if not rows:
        raise LayoutError("The layout is empty.", Fault.EMPTY)
    for index, row in enumerate(rows[:max_size]):
        for offset, found in enumerate(row[:max_size]):
            if found not in alphabet:
                line, column = place_of((index, offset), text)
                fault, why = _why_not_a_tile(found)
                message = f"Line {line}, column {column}: {why}; use one of {' '.join(alphabet)}"
                raise LayoutError(message, fault, line=line, column=column, found=found, allowed=(*alphabet,))
    if len(rows) > max_size:
        line, column = place_of((max_size, 0), text)
        message = f"Line {line} is past the limit of {max_size} rows."
        raise LayoutError(message, Fault.TOO_TALL, line=line, column=column, limit=max_size)
    for index, row in enumerate(rows):
        if len(row) > max_size:
            fault, limit, why = Fault.TOO_WIDE, max_size, "; the limit is"
        elif len(row) != len(rows[0]):
            fault, limit, why = Fault.UNEVEN_ROWS, len(rows[0]), ", but the first row has"
        else:
            continue
        line, column = place_of((index, min(len(row), limit)), text)
        message = f"Line {line} has {len(row)} columns{why} {limit}."
        raise LayoutError(message, fault, line=line, column=column, count=len(row), limit=limit)
    return rows


def _why_not_a_tile(found: str) -> tuple[Fault, str]:
    if found in "\N{EN DASH}\N{EM DASH}":
        return Fault.LONG_DASH, "a long dash, which phones and word processors make of one to three hyphens"
    if found.isspace():
        return Fault.GAP, "a space or a tab within a row"
    return Fault.UNKNOWN_CHARACTER, f"unknown character {found!r}"


def place_of(cell: Cell, text: str) -> tuple[int, int]:
    """The line and column of a layout's cell, in a text that may have blank lines and indents before it."""
    lines = text.removeprefix("\ufeff").splitlines()
    index = cell[0] + next(index for index, line in enumerate(lines) if line.strip())
    return index + 1, len(lines[index]) - len(lines[index].lstrip()) + cell[1] + 1
