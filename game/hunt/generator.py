"""Boards that look the same after a quarter turn, so that no corner is richer than another."""

from collections.abc import Collection
from random import Random

from game.grid import Cell, around, distances_from, manhattan
from game.hunt.board import CHEST, COIN, GEM, MIN_SEATS, SEATS, Board
from game.hunt.chance import one_of, shuffled

SIDE = 9
WALLS = 16
GEMS = 8
COINS = 20
"""Each count is a multiple of four, as everything but the chest comes in fours."""
STEPS_TO_CHEST = (3, 4)
"""From the starts. On one board it is the same for all of them."""

_MIDDLE = (SIDE // 2, SIDE // 2)
_GRID = frozenset((row, column) for row in range(SIDE) for column in range(SIDE))
_QUARTER = sorted((row, column) for row, column in _GRID if row < SIDE // 2 and column <= SIDE // 2)
"""Turned four ways, these cover every cell but the middle."""


def generate_board(seed: int, seats: Collection[int]) -> Board:
    """Make a board with loops and no dead ends, with the chest in the middle. Starts are dealt by lot."""
    taken = sorted(set(seats).intersection(SEATS))
    if len(taken) != len(seats) or len(taken) < MIN_SEATS:
        raise ValueError(
            f"A hunt needs at least {MIN_SEATS} different seats from 0 to {SEATS[-1]}, not {seats}."
        )
    rng = Random(f"hunt board {seed}")
    while True:
        open_cells = _put_up_walls(rng)
        starts = _choose_starts(open_cells, len(taken), rng)
        gold = _scatter_gold(open_cells, starts, rng) if starts else None
        if gold:
            dealt = shuffled(starts[: len(taken)], rng)
            return Board(SIDE, SIDE, open_cells, dict(zip(taken, dealt, strict=True)), gold)


def _four_ways(cell: Cell) -> list[Cell]:
    """List a cell, its opposite, and the two that lie a quarter turn away."""
    row, column = cell
    last = SIDE - 1
    return [cell, (last - row, last - column), (column, last - row), (last - column, row)]


def _steps_to_middle(open_cells: frozenset[Cell]) -> dict[Cell, int]:
    return distances_from(_MIDDLE, lambda cell: open_cells.intersection(around(cell)))


def _put_up_walls(rng: Random) -> frozenset[Cell]:
    open_cells = _GRID
    for wall in shuffled(_QUARTER, rng):
        rest = open_cells.difference(_four_ways(wall))
        beside = rest.intersection(around(wall))
        makes_dead_end = any(len(rest.intersection(around(cell))) < 2 for cell in beside)
        if not makes_dead_end and len(_steps_to_middle(rest)) == len(rest):
            open_cells = rest
        if len(_GRID) - len(open_cells) == WALLS:
            break
    return open_cells


def _choose_starts(open_cells: frozenset[Cell], seats: int, rng: Random) -> list[Cell]:
    """Choose enough starts, in fours and far apart, or none if these walls leave too few."""
    steps = _steps_to_middle(open_cells)
    wanted = one_of(STEPS_TO_CHEST, rng)
    ring = shuffled([cell for cell in _QUARTER if steps.get(cell) == wanted], rng)
    if 4 * len(ring) < seats:
        return []
    starts = _four_ways(ring[0])
    while len(starts) < seats:
        starts += _four_ways(max(ring, key=lambda cell: _gap(cell, starts)))
    return starts


def _scatter_gold(open_cells: frozenset[Cell], starts: list[Cell], rng: Random) -> dict[Cell, int] | None:
    """Lay out the gold, or return None if there is no room. No gem lies beside a start or the chest."""
    free = shuffled([cell for cell in _QUARTER if cell in open_cells and cell not in starts], rng)
    gems = [cell for cell in free if _gap(cell, [_MIDDLE, *starts]) > 1][: GEMS // 4]
    coins = [cell for cell in free if cell not in gems][: COINS // 4]
    if 4 * len(gems) < GEMS or 4 * len(coins) < COINS:
        return None
    gold = {_MIDDLE: CHEST}
    for cell in gems + coins:
        gold.update(dict.fromkeys(_four_ways(cell), GEM if cell in gems else COIN))
    return dict(sorted(gold.items()))


def _gap(cell: Cell, others: list[Cell]) -> int:
    return min(manhattan(cell, other) for other in others)
