"""A hunt's walls, starts and gold, and the ways across it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from game.faults import Fault, LayoutError
from game.grid import DIRECTIONS, Cell, Direction, distances_from, parse_rows
from game.race import MAX_PEOPLE

COIN = 1
GEM = 3
CHEST = 5
"""A piece of gold is known by its worth."""

WALL = "#"
OPEN = "."
_WORTH_OF_SIGN = {"o": COIN, "x": GEM, "T": CHEST}
_SIGN_OF_WORTH = {worth: sign for sign, worth in _WORTH_OF_SIGN.items()}
SEATS = range(MAX_PEOPLE + 1)
"""The agent's and the people's, numbered as in a race. A hunt may leave any of them empty."""
MIN_SEATS = 2
_START_SIGNS = "".join(map(str, SEATS))


@dataclass(frozen=True)
class Board:
    """How a hunt begins. `str(board)` is its layout, which `Board.parse` reads back."""

    height: int
    width: int
    open_cells: frozenset[Cell]
    starts: Mapping[int, Cell]
    """By seat, in rising order."""
    gold: Mapping[Cell, int]
    """Each piece's worth, in reading order."""

    @classmethod
    def parse(cls, layout: str) -> Self:
        """Read `#` as wall, `.` open, `o` coin, `x` gem, `T` chest, and a seat's digit as its start."""
        rows = parse_rows(layout, WALL + OPEN + "".join(_WORTH_OF_SIGN) + _START_SIGNS)
        signs = {
            (row, column): sign
            for row, line in enumerate(rows)
            for column, sign in enumerate(line)
            if sign != WALL
        }
        gold = {cell: _WORTH_OF_SIGN[sign] for cell, sign in signs.items() if sign in _WORTH_OF_SIGN}
        board = cls(len(rows), len(rows[0]), frozenset(signs), _starts_among(signs), gold)
        cut_off = board.open_cells - board.steps_to(min(board.starts.values())).keys()
        if cut_off:
            cell = min(cut_off)
            raise LayoutError(f"The cell {cell} is walled off from a start.", Fault.OUT_OF_REACH, cell=cell)
        return board

    def __str__(self) -> str:
        return "\n".join(self.rows(self.gold, with_starts=True))

    def rows(self, gold: Mapping[Cell, int], *, with_starts: bool = False) -> tuple[str, ...]:
        """Draw the walls and this gold in the signs of a layout."""
        tiles = dict.fromkeys(self.open_cells, OPEN)
        tiles.update({cell: _SIGN_OF_WORTH[worth] for cell, worth in gold.items()})
        if with_starts:
            tiles.update({cell: str(seat) for seat, cell in self.starts.items()})
        return tuple(
            "".join(tiles.get((row, column), WALL) for column in range(self.width))
            for row in range(self.height)
        )

    @cached_property
    def exits(self) -> Mapping[Cell, Mapping[Direction, Cell]]:
        """For each open cell, the arrows that no wall blocks and where they lead."""
        return {
            cell: {way: way.of(cell) for way in DIRECTIONS if way.of(cell) in self.open_cells}
            for cell in self.open_cells
        }

    def steps_to(self, goal: Cell) -> Mapping[Cell, int]:
        """Count the fewest steps to the goal from every cell."""
        if goal not in self._known_steps:
            self._known_steps[goal] = distances_from(goal, lambda cell: self.exits[cell].values())
        return self._known_steps[goal]

    def ways_toward(self, cell: Cell, goal: Cell) -> list[Direction]:
        """List the arrows that begin a shortest way to the goal."""
        steps = self.steps_to(goal)
        return [way for way, onward in self.exits[cell].items() if steps[onward] < steps[cell]]

    @cached_property
    def _known_steps(self) -> dict[Cell, dict[Cell, int]]:
        return {}


def _starts_among(signs: Mapping[Cell, str]) -> dict[int, Cell]:
    starts: dict[int, Cell] = {}
    for cell, sign in signs.items():
        if sign not in _START_SIGNS:
            continue
        if int(sign) in starts:
            raise LayoutError(f"There is a second start {sign}.", Fault.SECOND_SIGN, cell=cell, found=sign)
        starts[int(sign)] = cell
    if len(starts) < MIN_SEATS:
        message = f"A hunt needs at least {MIN_SEATS} starts, such as 0 and 1."
        raise LayoutError(message, Fault.MISSING_SIGN, allowed=tuple(_START_SIGNS))
    return dict(sorted(starts.items()))
