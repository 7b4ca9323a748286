"""The agent of the hunt. It is shown a `Position`, which holds nobody's pick."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from random import Random

from game.difficulty import DIFFICULTY_SETTINGS
from game.grid import Cell, Direction
from game.hunt.board import Board
from game.hunt.chance import one_of
from game.hunt.lookahead import Lookahead
from game.hunt.players import head_for_best, nearest, wary
from game.hunt.position import Position
from game.ladder import dials_of
from game.race import AGENT_SEAT


class Reason(Enum):
    HESITATED = auto()
    WANDERED = auto()
    """It picked an open arrow at random, by mistake or with no gold in reach."""
    NEAREST = auto()
    """Easy went for the nearest gold."""
    WEIGHED = auto()
    """Medium weighed worth, distance and rivals."""
    LOOKED_AHEAD = auto()


@dataclass(frozen=True, slots=True)
class Option:
    """A piece that the agent thought of going for."""

    piece: Cell
    rating: float
    """Its appeal or, after looking ahead, the lead in gold that the agent expects from it."""


@dataclass(frozen=True, slots=True)
class Decision:
    """What the agent picks, and why."""

    way: Direction | None
    """None if it stays where it is."""
    reason: Reason
    goals: tuple[Cell, ...] = ()
    """The pieces that it means to fetch, in order."""
    path: tuple[Cell, ...] = ()
    """From where it stands through the goals, both ends included."""
    options: tuple[Option, ...] = ()
    """The best first, which is the one that it chose."""


class HuntAgent:
    """Decides from the seed and the position alone, so it can be asked again about a past turn."""

    def __init__(self, board: Board, difficulty: str, seed: int, seat: int = AGENT_SEAT) -> None:
        self.seat = seat
        self._seed = seed
        self._dials = dials_of(difficulty)
        self._board = board
        self.looks_ahead = self._dials.mistake_rate == 0
        """Whether it searches, which takes far longer than its other ways to decide."""

    @cached_property
    def _lookahead(self) -> Lookahead:
        return Lookahead(self._board)

    def decide(self, position: Position) -> Decision:
        rng = Random(f"hunt agent {self._seed} {self.seat} {position.turns_played}")
        if rng.random() < self._dials.hesitate_rate:
            return Decision(None, Reason.HESITATED)
        if rng.random() < self._dials.mistake_rate or not position.gold_in_reach(self.seat):
            return Decision(one_of(position.exits(self.seat), rng), Reason.WANDERED)
        if self.looks_ahead:
            return self._look_ahead(position, self._lookahead)
        return self._go_by_appeal(position, rng)

    def _go_by_appeal(self, position: Position, rng: Random) -> Decision:
        is_careless = self._dials.mistake_rate > DIFFICULTY_SETTINGS["medium"].mistake_rate
        style = nearest if is_careless else wary
        appeal = style(position, self.seat)
        goal, way = head_for_best(position, self.seat, appeal, rng)
        cell = position.cells[self.seat]
        path = [cell, way.of(cell)]
        while path[-1] != goal:
            onward = position.board.ways_toward(path[-1], goal)[0]
            path.append(onward.of(path[-1]))
        ranked = sorted(appeal, key=lambda piece: (piece != goal, -appeal[piece]))
        options = tuple(Option(piece, appeal[piece]) for piece in ranked)
        reason = Reason.NEAREST if is_careless else Reason.WEIGHED
        return Decision(way, reason, (goal,), tuple(path), options)

    def _look_ahead(self, position: Position, lookahead: Lookahead) -> Decision:
        plans = lookahead.plans(position, self.seat)
        cell = position.cells[self.seat]
        path = lookahead.path(cell, plans[0].goals)
        way = next(way for way in position.exits(self.seat) if way.of(cell) == path[1])
        leads: dict[Cell, float] = {}
        for plan in plans:
            leads.setdefault(plan.goals[0], plan.lead)
        options = tuple(Option(piece, lead) for piece, lead in leads.items())
        return Decision(way, Reason.LOOKED_AHEAD, plans[0].goals, path, options)
