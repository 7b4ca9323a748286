"""A hunt in words. What a pick needs comes first, as a turn does not wait for ever."""

from bot.language import later, say, say_count
from bot.modes.hunt.words import turn_rule, when_gold_returns
from bot.modes.wording import WAYS, Words, cell_name, extent, how_to_read, leads_to, listed, you_are_at
from bot.views.frame import Field
from bot.views.words import TOKENS
from game.course import Controls
from game.grid import Cell, Direction
from game.hunt.board import CHEST, COIN, GEM
from game.hunt.clock import LISTENING_TURN_MS
from game.hunt.position import TURNS, Position

TARGETS_TOLD = 3
_PIECES = {COIN: later("a coin"), GEM: later("a gem"), CHEST: later("the chest")}
_HEADINGS = {CHEST: later("Chest:"), GEM: later("Gems:"), COIN: later("Coins:")}


def describe_hunt(position: Position, seat: int) -> Words:
    """Put a hunt into words for the player in a seat."""
    cell = position.cells[seat]
    here = [you_are_at(cell), *(leads_to(way, *_beyond(position, cell, way)) for way in WAYS)]
    here += [_target(position, seat, piece) for piece in _nearest_treasure(position, seat)]
    if returns := when_gold_returns(position):
        here.append(f"{returns}.")
    return Words(here, [_everything(position)])


def hunt_rules(_controls: Controls) -> list[str]:
    """Give the hunt's goal and rules in words."""
    rules = say(
        "Each turn, everyone secretly picks a direction, and then all move at once. "
        "The richest after {turns} turns wins.\n"
        "A coin is worth {coin}, a gem {gem} and the chest {chest}.\n"
        "Gold goes to whoever reaches it, shared if several do. "
        "It all comes back once only coins are left.\n"
        "Of two with the same gold, whoever was ahead stays ahead.\n"
        "If you miss two turns, you are not waited for until you tap.",
        turns=TURNS,
        coin=COIN,
        gem=GEM,
        chest=CHEST,
    )
    return [*rules.splitlines(), turn_rule(LISTENING_TURN_MS), how_to_read()]


def _beyond(position: Position, cell: Cell, way: Direction) -> list[str]:
    onward = position.board.exits[cell].get(way)
    if onward is None:
        return [say("wall")]
    if onward in position.gold:
        return [cell_name(onward), say(_PIECES[position.gold[onward]])]
    return [cell_name(onward)]


def _nearest_treasure(position: Position, seat: int) -> list[Cell]:
    """Choose the gems and chest that the eye would go to. Coins lie all around."""
    steps = position.gold_in_reach(seat)
    treasure = [piece for piece in steps if position.gold[piece] > COIN]
    return sorted(treasure, key=lambda piece: (steps[piece], -position.gold[piece]))[:TARGETS_TOLD]


def _target(position: Position, seat: int, piece: Cell) -> str:
    """Tell how far a piece is, which way, and how far for the nearest rival."""
    steps = position.board.steps_to(piece)
    cell = position.cells[seat]
    rival = min((one for one in position.cells if one != seat), key=lambda one: steps[position.cells[one]])
    ways = ", ".join(say(WAYS[way]).lower() for way in position.board.ways_toward(cell, piece))
    # Translators: reads like "C4, a gem: 3 steps (up, left). 🦊 needs 2."
    return say_count(
        "{cell}, {piece}: {count} step ({ways}). {rival} needs {steps}.",
        "{cell}, {piece}: {count} steps ({ways}). {rival} needs {steps}.",
        steps[cell],
        cell=cell_name(piece),
        piece=say(_PIECES[position.gold[piece]]),
        ways=ways,
        rival=TOKENS[rival],
        steps=steps[position.cells[rival]],
    )


def _everything(position: Position) -> Field:
    board = position.board
    cells = [(row, column) for row in range(board.height) for column in range(board.width)]
    lines = [
        extent(cells[0], cells[-1]),
        ", ".join(f"{TOKENS[seat]} {cell_name(cell)}" for seat, cell in position.cells.items()) + ".",
    ]
    for worth, heading in _HEADINGS.items():
        if pieces := [cell for cell in cells if position.gold.get(cell) == worth]:
            lines.append(f"{say(heading)} {listed(pieces)}")
    walls = [cell for cell in cells if cell not in board.open_cells]
    lines.append(f"{say('Walls:')} {listed(walls)}")
    return Field(say("The course"), "\n".join(lines))
