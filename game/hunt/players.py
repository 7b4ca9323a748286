"""Simulated people, for the benchmark and the demo. The agent's lower levels think as they do."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from game.grid import Cell, Direction
from game.hunt.chance import one_of
from game.hunt.position import Position

Style = Callable[[Position, int], dict[Cell, float]]
"""Says how much each piece appeals to the player in a seat."""

USUAL_SLIP_RATE = 0.08
APPEAL_IF_LEVEL = 0.5
APPEAL_IF_BEATEN = 0.15
"""What is left of a piece's appeal when a rival is as near to it, and when one is nearer."""


def nearest(position: Position, seat: int) -> dict[Cell, float]:
    """Go for the nearest gold, whatever it is worth."""
    return {piece: 1 / steps for piece, steps in position.gold_in_reach(seat).items()}


def greedy(position: Position, seat: int) -> dict[Cell, float]:
    """Go for the most gold for each step, and ignore the others."""
    return {piece: position.gold[piece] / steps for piece, steps in position.gold_in_reach(seat).items()}


def wary(position: Position, seat: int) -> dict[Cell, float]:
    """Go for the most gold for each step, but think little of what a rival can reach first."""
    own_cell = position.cells[seat]
    rivals = [cell for other, cell in position.cells.items() if other != seat]
    appeal = greedy(position, seat)
    for piece in appeal:
        steps = position.board.steps_to(piece)
        rivals_steps = min([steps[cell] for cell in rivals])
        if rivals_steps < steps[own_cell]:
            appeal[piece] *= APPEAL_IF_BEATEN
        elif rivals_steps == steps[own_cell]:
            appeal[piece] *= APPEAL_IF_LEVEL
    return appeal


def head_for_best(
    position: Position, seat: int, appeal: dict[Cell, float], rng: Random
) -> tuple[Cell, Direction]:
    """Choose the most appealing piece and an arrow toward it, by chance where several are as good."""
    most = max(appeal.values())
    goal = one_of([piece for piece in appeal if appeal[piece] == most], rng)
    ways = position.board.ways_toward(position.cells[seat], goal)
    return goal, one_of(ways, rng)


@dataclass(frozen=True, slots=True)
class SimulatedPlayer:
    style: Style
    slip_rate: float = 0
    """How often they pick an open arrow other than the one that they meant."""

    def pick(self, position: Position, seat: int, rng: Random) -> Direction:
        appeal = self.style(position, seat)
        if not appeal:
            return one_of(position.exits(seat), rng)
        _, meant = head_for_best(position, seat, appeal, rng)
        others = [way for way in position.exits(seat) if way != meant]
        if others and rng.random() < self.slip_rate:
            return one_of(others, rng)
        return meant


NEWCOMER = SimulatedPlayer(nearest, USUAL_SLIP_RATE)
GRABBER = SimulatedPlayer(greedy, USUAL_SLIP_RATE)
THINKER = SimulatedPlayer(wary, USUAL_SLIP_RATE)
