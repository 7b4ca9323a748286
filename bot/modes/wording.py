"""What every mode's words share. Cells are named as in a spreadsheet, from A1 at the top left."""

from collections.abc import Callable, Iterable
from string import ascii_uppercase
from typing import Any, NamedTuple

from bot.language import later, say
from bot.views.frame import Field
from game.course import Controls
from game.grid import Cell, Direction

WAYS = {
    # Translators: a direction, on a button.
    Direction.LEFT: later("Left"),
    Direction.UP: later("Up"),
    Direction.DOWN: later("Down"),
    Direction.RIGHT: later("Right"),
}


class Words(NamedTuple):
    """A course as the text board describes it."""

    here: list[str]
    """Where the racer is, and where each arrow leads."""
    course: list[Field]
    """All that the tiles would show of it, and no more."""


Describer = Callable[[Any, Controls], Words]
"""It takes a run of its own mode."""


def cell_name(cell: Cell) -> str:
    """Name a cell, such as "C4"."""
    return f"{ascii_uppercase[cell[1]]}{cell[0] + 1}"


def listed(cells: Iterable[Cell]) -> str:
    """Name the cells in one sentence."""
    return ", ".join(map(cell_name, cells)) + "."


def stretches(cells: Iterable[Cell], way: Direction) -> list[list[Cell]]:
    """Group cells into the unbroken lines that run right, row by row, or down, column by column."""
    found: list[list[Cell]] = []
    for cell in sorted(cells, key=lambda cell: cell if way is Direction.RIGHT else cell[::-1]):
        if found and way.of(found[-1][-1]) == cell:
            found[-1].append(cell)
        else:
            found.append([cell])
    return found


def stretch_name(cells: list[Cell]) -> str:
    """Name a line of cells by its ends."""
    if len(cells) == 1:
        return cell_name(cells[0])
    # Translators: a line of cells, like "A1 to D1".
    return say("{first} to {last}", first=cell_name(cells[0]), last=cell_name(cells[-1]))


def you_are_at(cell: Cell) -> str:
    """Say which cell the racer is in."""
    # Translators: {cell} reads like "C4".
    return say("You are at {cell}.", cell=cell_name(cell))


def leads_to(way: Direction, *facts: str) -> str:
    """Say what lies in one direction."""
    # Translators: reads like "Left: C4, sand."
    return say("{way}: {facts}.", way=say(WAYS[way]), facts=", ".join(facts))


def extent(first: Cell, last: Cell) -> str:
    """Say which cells are at the corners, and how cells are named."""
    return say(
        "From {first} at the top left to {last} at the bottom right. "
        "Letters are columns, and numbers are rows.",
        first=cell_name(first),
        last=cell_name(last),
    )


def how_to_read() -> str:
    """Explain the text board, under any mode's rules."""
    return say(
        "Your board says where you are and where each direction leads. Cells are named as in a spreadsheet, "
        "from A1 at the top left. **{button}** brings it up to date, and costs no move.",
        button=say("Look again"),
    )
