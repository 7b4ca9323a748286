"""What can be seen on a hunt's message, whichever language it is in."""

import re

from bot.demo.offline.world import Message, Person
from bot.demo.reading import blocks, control_for
from bot.modes.hunt.match import NO_TURN
from bot.modes.hunt.words import TILES
from bot.modes.tiles import WALL
from bot.views.names import plain_name
from bot.views.words import TOKENS
from game.grid import Cell, Direction
from game.hunt import HUNT
from game.hunt.board import Board
from game.hunt.position import Position

_WORTH_OF_TILE = {tile: worth for worth, tile in TILES.items()}
_ANIMAL = f"[{''.join(TOKENS)}]"
_SHARED_CELLS_LINE = -2
"""Of the lines over the board. Only the clock comes after it."""


def is_hunt(message: Message, action: str) -> bool:
    """Tell whether a message is a hunt's, and has a button for this action."""
    control = control_for(message, action)
    return control is not None and HUNT in control.custom_id.split(":")


def seats_in_lobby(lobby: Message) -> list[int]:
    """List the seats that people have taken."""
    animals = re.findall(f"^{_ANIMAL}", blocks(lobby)[-1], re.MULTILINE)
    return [TOKENS.index(animal) for animal in animals[:-1]]  # the agent comes last


def seat_of(message: Message, person: Person) -> int | None:
    """Find the animal beside a person's name."""
    name = re.escape(plain_name(person.name))
    label = re.search(rf"({_ANIMAL}) {name}(?!\w)", "\n".join(blocks(message)))
    return TOKENS.index(label[1]) if label else None


def turn_on(message: Message) -> int:
    """Give the turn that a board's arrows are for, or `NO_TURN` if there is none to play."""
    arrow = control_for(message, Direction.LEFT)
    if arrow is None or not is_hunt(message, Direction.LEFT):
        return NO_TURN
    return int(arrow.custom_id.split(":")[-2])


def position_on(message: Message) -> Position:
    """Read the walls, the gold and where everyone stands. No simulated player minds the scores."""
    lines, *_, picture = blocks(message)
    open_cells: set[Cell] = set()
    gold: dict[Cell, int] = {}
    cells: dict[int, Cell] = {}
    rows = picture.splitlines()
    for row, tiles in enumerate(rows):
        for column, tile in enumerate(tiles):
            if tile != WALL:
                open_cells.add((row, column))
            if tile in _WORTH_OF_TILE:
                gold[row, column] = _WORTH_OF_TILE[tile]
            if tile in TOKENS:
                cells[TOKENS.index(tile)] = (row, column)

    for drawn, *hidden in re.findall(f"{_ANIMAL}{{2,}}", lines.splitlines()[_SHARED_CELLS_LINE]):
        for animal in hidden:
            cells[TOKENS.index(animal)] = cells[TOKENS.index(drawn)]

    board = Board(len(rows), len(rows[0]), frozenset(open_cells), cells, gold)
    return Position(board, cells, scores={}, places={}, gold=gold, turns_played=turn_on(message) - 1)
