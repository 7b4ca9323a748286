"""The small interface between a game mode and everything that runs, stores or ranks a race."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeVar

WAIT = "wait"
RESTART = "restart"


class Controls(StrEnum):
    RUN = "run"
    STEP = "step"


class Input(NamedTuple):
    at_ms: int
    action: str


class RivalMove(NamedTuple):
    """A move by the opponent that the bot plays, with its own account of it."""

    at_ms: int
    action: str
    note: str = ""


class Run(Protocol):
    """One racer's attempt at a course. It changes only through `play`."""

    @property
    def steps(self) -> int: ...

    @property
    def finished(self) -> bool: ...

    @property
    def progress(self) -> float:
        """0 at the start and 1 at the finish."""

    def play(self, action: str) -> None: ...


if TYPE_CHECKING:  # a type variable can have a default only from Python 3.13
    import typing_extensions

    ModeRun = typing_extensions.TypeVar("ModeRun", bound=Run, default=Any)
else:
    ModeRun = TypeVar("ModeRun", bound=Run)


class Course(Protocol):
    @property
    def layout(self) -> str:
        """The text from which the mode's `load` rebuilds this course."""

    def new_run(self, controls: Controls) -> Run: ...

    def agent_moves(self, difficulty: str, rng: Random) -> Iterator[RivalMove]:
        """The agent's game, one move at a time, until it finishes."""


@dataclass(frozen=True, slots=True)
class TimeLimits:
    grace_ms: int
    """What the others have left after the first finish."""
    total_ms: int


@dataclass(frozen=True, slots=True)
class LevelFormat:
    """How a mode's courses and moves are written in a level file."""

    alphabet: str
    actions: tuple[str, ...]
    max_side: int
    """The most rows, and the most columns, of a file that people may race on."""
    ghost_start_ms: int
    """When a file's first move is played. Its moves go at Hard's pace."""
    ghost_move_ms: int
