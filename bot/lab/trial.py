"""Plays one game with one player, and sums up many."""

import reprlib
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from statistics import fmean

from bot.errors import HostError
from bot.lab.games import Game
from game.course import RESTART
from game.level import Level
from game.modes import agent_rng
from game.playable import in_words

Act = Callable[[Game], object]


class IllegalAction(HostError):
    """A player returned something that is not among the game's actions."""


class GaveUp(Exception):
    """A player sees no way on."""


@dataclass(frozen=True, slots=True)
class Result:
    moves: tuple[str, ...]
    loss: str | None
    """How the game was lost, or None if it was won."""
    decision_seconds: list[float]

    @property
    def turns(self) -> int:
        return len(self.moves)

    def beats(self, other: "Result") -> bool:
        return not self.loss and (bool(other.loss) or self.turns < other.turns)


def play(game: Game, act: Act, each_turn: Callable[[], AbstractContextManager[None]] = nullcontext) -> Result:
    """The player is only ever handed copies, so it can neither change the game nor read its chances."""
    moves: list[str] = []
    seconds: list[float] = []
    while not game.over:
        view = game.imagine()
        try:
            with each_turn():
                started = time.perf_counter()
                action = act(view)
                seconds.append(time.perf_counter() - started)
        except GaveUp:
            break
        moves.append(checked_action(action, game.actions))
        game.step(moves[-1])
    return Result(tuple(moves), None if game.won else _loss(game), seconds)


def checked_action(answer: object, actions: tuple[str, ...]) -> str:
    """Return a player's answer as plain text, even if it is their own enum, or refuse it."""
    if not isinstance(answer, str) or answer not in actions:
        raise IllegalAction(f"act returned {reprlib.repr(answer)}; return one of: {', '.join(actions)}.")
    return actions[actions.index(answer)]


def _loss(game: Game) -> str:
    if game.killed_by:
        how = f"was killed by a {game.killed_by} on turn {game.turn:,}"
    elif game.over:
        how = f"had not finished after {game.turn:,} turns"
    else:
        how = f"gave up after {game.turn:,} turns, as it found no safe way on"
    return f"{how}; it stood in {in_words(game.position)}, {game.shortfall()}"


def race_agent(level: Level, difficulty: str) -> Act:
    """The game that the agent would play in a race with this seed, up to where it would start again."""
    moves = level.course().agent_moves(difficulty, agent_rng(level.seed))

    def act(_game: Game) -> str:
        action: str = next(moves).action
        if action == RESTART:
            raise GaveUp
        return action

    return act


@dataclass(slots=True)
class Tally:
    results: list[Result] = field(default_factory=list)

    @property
    def wins(self) -> int:
        return sum(not result.loss for result in self.results)

    @property
    def mean_turns(self) -> float | None:
        """Of the games that were won."""
        return fmean(result.turns for result in self.results if not result.loss) if self.wins else None

    @property
    def decision_seconds(self) -> list[float]:
        return [taken for result in self.results for taken in result.decision_seconds]

    def wins_against(self, other: "Tally") -> int:
        return sum(own.beats(theirs) for own, theirs in zip(self.results, other.results, strict=True))
