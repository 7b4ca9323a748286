"""How Hard chooses: it tries plans in imagined games, and keeps the one that ends furthest ahead.

The work is bounded by a count of imagined steps and never by a clock, so every machine agrees.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from game.grid import Cell
from game.hunt.board import COIN, Board
from game.hunt.position import Position, share_of

HORIZON = 12
"""The turns in an imagined game."""
STEPS_A_TURN = 1600
"""The most steps, by all seats together, that are imagined for one decision."""
FIRST_GOALS = 8
PLANS_EXTENDED = 3

Habit = Mapping[Cell, list[Cell]]
"""For each cell, the pieces in the order in which someone standing there would go for them."""


@dataclass(frozen=True, slots=True)
class Plan:
    goals: tuple[Cell, ...]
    """To be fetched in order. After them, the agent imagines taking the most gold for each step."""
    lead: float
    """In gold over the best rival, averaged over the imagined games."""


class Lookahead:
    """Keeps what it has worked out about one board."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._next_cell = {piece: self._next_cells_toward(piece) for piece in board.gold}
        self._greedy: dict[Cell, list[Cell]] = {}
        self._nearest: dict[Cell, list[Cell]] = {}
        steps = {piece: board.steps_to(piece) for piece in board.gold}
        for cell in board.open_cells:
            pieces = [piece for piece in board.gold if piece != cell]
            self._greedy[cell] = sorted(pieces, key=lambda piece: steps[piece][cell] / board.gold[piece])
            pieces.reverse()  # so that the two habits settle a toss-up in different ways
            self._nearest[cell] = sorted(pieces, key=lambda piece: steps[piece][cell])

    def plans(self, position: Position, seat: int) -> list[Plan]:
        """Try single goals, then second goals after the best of those. The best plan comes first."""
        habits = [self._greedy, self._nearest]
        turns = min(HORIZON, position.turns_left)
        affordable = STEPS_A_TURN // (len(habits) * turns * len(position.cells))

        def judge(goals: tuple[Cell, ...]) -> Plan:
            leads = [self._imagine(position, seat, goals, habit, turns) for habit in habits]
            return Plan(goals, sum(leads) / len(leads))

        in_reach = position.gold_in_reach(seat)
        first_goals = [piece for piece in self._greedy[position.cells[seat]] if piece in in_reach]
        plans = [judge((goal,)) for goal in first_goals[: min(FIRST_GOALS, affordable)]]
        plans.sort(key=lambda plan: -plan.lead)
        tries_each = (affordable - len(plans)) // PLANS_EXTENDED
        for plan in plans[:PLANS_EXTENDED]:
            [first] = plan.goals
            second_goals = [piece for piece in self._greedy[first] if piece in position.gold]
            plans += [judge((first, goal)) for goal in second_goals[:tries_each]]
        plans.sort(key=lambda plan: -plan.lead)
        return plans

    def path(self, start: Cell, goals: tuple[Cell, ...]) -> tuple[Cell, ...]:
        """List the cells on the agent's way through these pieces, from the start on."""
        cells = [start]
        for goal in goals:
            while cells[-1] != goal:
                cells.append(self._next_cell[goal][cells[-1]])
        return tuple(cells)

    def _next_cells_toward(self, piece: Cell) -> dict[Cell, Cell]:
        """Of equally short ways, take the one that passes the most gold."""
        steps = self._board.steps_to(piece)
        next_cell = {}
        gold_on_way = {piece: 0}
        for cell in list(steps)[1:]:  # nearest first
            closer = [onward for onward in self._board.exits[cell].values() if steps[onward] < steps[cell]]
            next_cell[cell] = max(closer, key=gold_on_way.__getitem__)
            gold_on_way[cell] = gold_on_way[next_cell[cell]] + self._board.gold.get(cell, 0)
        return next_cell

    def _imagine(
        self, position: Position, seat: int, goals: tuple[Cell, ...], habit: Habit, turns: int
    ) -> int:
        """Play on with rivals of one habit, and return the lead over the best of them.

        This repeats `Position.play` without its records, which would cost several times the CPU.
        The agent comes first in each list.
        """
        next_cell = self._next_cell
        rivals = [other for other in position.cells if other != seat]
        cells = [position.cells[one] for one in [seat, *rivals]]
        scores = [position.scores[one] for one in [seat, *rivals]]
        habits = [self._greedy] + [habit] * len(rivals)
        gold = dict(position.gold)
        to_fetch = list(goals)
        for _ in range(turns):
            while to_fetch and to_fetch[0] not in gold:
                del to_fetch[0]
            for index, cell in enumerate(cells):
                wanted = to_fetch if index == 0 and to_fetch else habits[index][cell]
                for piece in wanted:
                    if piece in gold:
                        cells[index] = next_cell[piece][cell]
                        break
            if _collect(gold, cells, scores) and max(gold.values(), default=COIN) == COIN:
                gold = {cell: worth for cell, worth in self._board.gold.items() if cell not in cells}
                to_fetch = []
        return scores[0] - max(scores[1:])


def _collect(gold: dict[Cell, int], cells: list[Cell], scores: list[int]) -> bool:
    """Move the gold that anyone stands on into their score, and tell whether there was any."""
    found = gold.keys() & cells
    if not found:
        return False
    for index, cell in enumerate(cells):
        if cell in found:
            scores[index] += share_of(gold[cell], cells.count(cell))
    for cell in found:
        del gold[cell]
    return True
