"""Plays one game with one player, and sums up many."""

import reprlib
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from statistics import fmean

from bot.errors import HostError
from bot.lab.games import Game
from bot.lab.levels import Level
from game.course import RESTART
from game.modes import agent_rng

Act = Callable[[Game], object]


class IllegalAction(HostError):
    """A player returned something that is not among the game's actions."""


class GaveUp(Exception):
    """A player sees no way on."""


@dataclass(frozen=True, slots=True)
class Result:
    turns: int
    loss: str | None
    """How the game was lost, or None if it was won."""
    decision_seconds: list[float]


def play(game: Game, act: Act) -> Result:
    """The player is only ever handed copies, so it can neither change the game nor read its chances."""
    seconds: list[float] = []
    while not game.over:
        view, started = game.imagine(), time.perf_counter()
        try:
            action = act(view)
        except GaveUp:
            return Result(game.turn, f"gave up after {game.turn:,} turns", seconds)
        seconds.append(time.perf_counter() - started)
        if not isinstance(action, str) or action not in game.actions:
            raise IllegalAction(
                f"act returned {reprlib.repr(action)}; return one of: {', '.join(game.actions)}."
            )
        game.step(action)
    if game.killed_by:
        return Result(game.turn, f"was killed by a {game.killed_by} on turn {game.turn:,}", seconds)
    return Result(game.turn, None if game.won else f"had not finished after {game.turn:,} turns", seconds)


def race_agent(level: Level, difficulty: str, seed: int) -> Act:
    """The game that the agent would play in a race with this seed, up to where it would start again."""
    moves = level.course(seed).agent_moves(difficulty, agent_rng(seed))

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

    def decision_ms(self, rank: int) -> float:
        """The time that a decision took, at this percentile."""
        seconds = sorted(taken for result in self.results for taken in result.decision_seconds)
        return 1000 * seconds[(len(seconds) - 1) * rank // 100] if seconds else 0

    def turns_against(self, other: "Tally") -> float | None:
        """The share of turns more than the other's, over the games that both won."""
        pairs = zip(self.results, other.results, strict=True)
        both_won = [(own.turns, theirs.turns) for own, theirs in pairs if not own.loss and not theirs.loss]
        if not both_won:
            return None
        return sum(own for own, _ in both_won) / sum(theirs for _, theirs in both_won) - 1
