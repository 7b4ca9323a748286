"""The hunt's board in emoji."""

from collections import defaultdict
from collections.abc import Container

from bot.language import say
from bot.modes.hunt.words import TILES
from bot.modes.tiles import FLOOR, TREASURE, WALL
from bot.views.words import TOKENS
from game.grid import Cell
from game.hunt.generator import SIDE
from game.hunt.position import Position
from game.race import AGENT_SEAT

Crowds = dict[Cell, list[int]]
"""The seats in each cell that has any. The first is the one that is drawn."""


def crowds_of(position: Position, picked: Container[int] = (), viewer_seat: int | None = None) -> Crowds:
    """Stack those who share a cell: the viewer on top, then whoever has yet to pick, and the agent last."""

    def depth(seat: int) -> tuple[bool, bool, bool]:
        return seat != viewer_seat, seat == AGENT_SEAT, seat in picked

    crowds: Crowds = defaultdict(list)
    for seat in sorted(position.cells, key=depth):
        crowds[position.cells[seat]].append(seat)
    return crowds


def draw_board(position: Position, crowds: Crowds) -> str:
    """Draw the walls, the gold, and whoever is on top in each cell."""
    board = position.board
    tiles = dict.fromkeys(board.open_cells, FLOOR)
    tiles.update({cell: TILES[worth] for cell, worth in position.gold.items()})
    tiles.update({cell: TOKENS[seats[0]] for cell, seats in crowds.items()})
    rows = ([tiles.get((row, column), WALL) for column in range(board.width)] for row in range(board.height))
    return "\n".join(map("".join, rows))


def draw_empty_board() -> str:
    """Draw a board's shape before there is one, so that the buttons stay where they are."""
    rows = [[FLOOR] * SIDE for _ in range(SIDE)]
    rows[SIDE // 2][SIDE // 2] = TREASURE
    return "\n".join(map("".join, rows))


def who_shares_a_cell(crowds: Crowds) -> str:
    """Say who is hidden under whom, or nothing if nobody is."""
    groups = ["".join(TOKENS[seat] for seat in seats) for seats in crowds.values() if len(seats) > 1]
    # Translators: {racers} are animals that stand in one cell. Keep it to one short word.
    return say("Together: {racers}", racers=" · ".join(groups)) if groups else ""
