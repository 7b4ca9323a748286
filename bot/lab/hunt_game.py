"""A hunt as a player's `act` sees it. `docs/agents.md` describes it for users."""

from typing import NamedTuple, Self

from game.course import WAIT
from game.grid import DIRECTIONS, Cell, Direction
from game.hunt.position import Position


class Other(NamedTuple):
    position: Cell
    score: int


class HuntGame:
    """Hands out only copies, and holds neither the others' picks nor the seed behind them."""

    actions = (*(way.value for way in DIRECTIONS), WAIT)

    def __init__(self, position: Position, seat: int) -> None:
        self._position = position
        self._seat = seat
        self._other_seats = [other for other in position.cells if other != seat]
        self.position = position.cells[seat]
        self.score = position.scores[seat]
        self.gold = dict(position.gold)
        self.others = tuple(Other(position.cells[one], position.scores[one]) for one in self._other_seats)
        self.turn = position.turns_played
        self.turns_left = position.turns_left
        self.over = position.over
        self.won = position.over and position.leaders() == [seat]

    @property
    def rows(self) -> tuple[str, ...]:
        return self._position.board.rows(self._position.gold)

    @property
    def gems(self) -> int:
        """The score, under the name by which an agent for every mode knows what it has collected."""
        return self.score

    def after(self, action: str, *others_actions: str) -> Self:
        """Make a copy, one turn on. Others whose action is not given wait."""
        if len(others_actions) > len(self.others):
            raise ValueError(f"Give your action, and at most {len(self.others)} for the others.")
        moves = {}
        for seat, one in zip([self._seat, *self._other_seats], [action, *others_actions], strict=False):
            if one not in self.actions:
                raise ValueError(f"Unknown action {one!r}; use one of: {', '.join(self.actions)}.")
            if one != WAIT:
                moves[seat] = Direction(one)
        return type(self)(self._position if self.over else self._position.play(moves).after, self._seat)
