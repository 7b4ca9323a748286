"""A hunt in play: the secret picks, who is waited for, and the log that replays it.

It has no clock. The caller ends a turn when the hunt is `ready`, or when its `TurnClock` has run out.
"""

from enum import Enum, auto
from typing import Self

from game.grid import Direction
from game.hunt.agent import Decision, HuntAgent
from game.hunt.board import Board
from game.hunt.position import Position, Turn

MISSES_UNTIL_AWAY = 2

_LETTERS = {Direction.LEFT: "L", Direction.UP: "U", Direction.RIGHT: "R", Direction.DOWN: "D"}
_WAYS = {letter: way for way, letter in _LETTERS.items()}
_STAYED = "."
_LEFT_THE_HUNT = "-"


class Pick(Enum):
    """What became of a tap."""

    TAKEN = auto()
    """It stands, in place of any earlier pick in this turn."""
    WALL = auto()
    """Refused. An earlier pick stands; without one, the seat may still pick."""
    WRONG_TURN = auto()
    NOT_PLAYING = auto()
    """The hunt is over, or the seat is not a person's who is in it."""


class Hunt:
    def __init__(self, board: Board, agent: HuntAgent | None = None) -> None:
        self.position = Position.opening(board)
        self.turns: list[Turn] = []
        self._agent = agent
        self._agents_decision: Decision | None = None
        self._picks: dict[int, Direction] = {}
        self._misses = {seat: 0 for seat in self.position.cells if not agent or seat != agent.seat}
        """The turns missed in a row, for each person who has not left."""
        self._log: list[str] = []

    @property
    def turn_number(self) -> int:
        """The turn that is being picked for, counted from 1."""
        return self.position.turns_played + 1

    @property
    def over(self) -> bool:
        return self.position.over

    @property
    def picked(self) -> frozenset[int]:
        """The people who have picked in this turn."""
        return frozenset(self._picks)

    @property
    def away(self) -> frozenset[int]:
        """The people who are not waited for until they tap again."""
        return frozenset(seat for seat, misses in self._misses.items() if misses >= MISSES_UNTIL_AWAY)

    @property
    def waiting_for(self) -> frozenset[int]:
        return frozenset(self._misses) - self.picked - self.away

    @property
    def ready(self) -> bool:
        """Whether the turn can end early. With everyone away it runs its time, so that they can come back."""
        return bool(self._picks) and not self.waiting_for

    def pick(self, seat: int, way: Direction, turn_number: int) -> Pick:
        """Take a tap that was meant for this turn. Even a refused one shows that the person is back."""
        if self.over or seat not in self._misses:
            return Pick.NOT_PLAYING
        self._misses[seat] = 0
        if turn_number != self.turn_number:
            return Pick.WRONG_TURN
        if way not in self.position.exits(seat):
            return Pick.WALL
        self._picks[seat] = way
        return Pick.TAKEN

    def leave(self, seat: int) -> None:
        """Take a person out for good. After the end it changes nothing."""
        if self.over or seat not in self._misses:
            return
        del self._misses[seat]
        self._picks.pop(seat, None)
        self.position = self.position.without(seat)
        self._agents_decision = None
        self._log.append(f"{_LEFT_THE_HUNT}{seat}")

    def let_agent_think(self) -> None:
        """Have the agent decide now, while people pick, so that ending the turn costs next to nothing."""
        if self._agent and not self._agents_decision and not self.over:
            self._agents_decision = self._agent.decide(self.position)

    def take_decision(self, log: str, decision: Decision) -> None:
        """Take what the agent has decided elsewhere after this log, unless the hunt has moved on."""
        if log == self.log:
            self._agents_decision = decision

    def end_turn(self) -> Turn:
        """Play the picks. Whoever made none stays where they are."""
        if self.over:
            raise ValueError("The hunt is over.")
        self.let_agent_think()
        moves = dict(self._picks)
        if self._agent and self._agents_decision and self._agents_decision.way:
            moves[self._agent.seat] = self._agents_decision.way
        for seat in self._misses.keys() - self._picks.keys():
            self._misses[seat] += 1
        self._picks = {}
        self._agents_decision = None

        turn = self.position.play(moves)
        self.position = turn.after
        self.turns.append(turn)
        seats = self.position.board.starts
        self._log.append("".join(_LETTERS[moves[seat]] if seat in moves else _STAYED for seat in seats))
        return turn

    @property
    def log(self) -> str:
        """Every move so far, such as `LUR D.R -1 U.L`.

        A word is a turn, with a letter for each seat in rising order, or a dot if it stayed.
        `-1` says that seat 1 left.
        """
        return " ".join(self._log)

    @classmethod
    def replay(cls, board: Board, log: str) -> Self:
        """Play a log again. No agent is asked, so a log outlives any change to how the agent thinks."""
        hunt = cls(board)
        for word in log.split():
            played = len(hunt._log)
            hunt._play_word(word)
            if hunt._log[played:] != [word]:
                raise ValueError(f"{word!r} in the log cannot be played on this board.")
        return hunt

    def _play_word(self, word: str) -> None:
        if word.startswith(_LEFT_THE_HUNT):
            self.leave(int(word[1:]))
            return
        for seat, letter in zip(self.position.board.starts, word, strict=False):
            if letter in _WAYS:
                self.pick(seat, _WAYS[letter], self.turn_number)
        self.end_turn()
