"""Our agent and a user's, as they play inside their processes."""

import random
import sys
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from pathlib import Path
from types import ModuleType
from typing import Any, Protocol, TypeVar

from bot.errors import HostError
from bot.lab.games import new_game
from bot.lab.trial import Result, play, race_agent
from game.level import Level

Timed = Callable[[float, str], AbstractContextManager[None]]
"""Ends the process after so many seconds. The text, if any, says how far the game has got."""


Outcome_co = TypeVar("Outcome_co", covariant=True)


class Contestant(Protocol[Outcome_co]):
    name: str
    overdue: str
    """What to say when it has run out of time."""

    def load(self, timed: Timed) -> None: ...

    def play(self, level: Level, timed: Timed) -> Outcome_co: ...

    def line_in(self, stack: Iterable[tuple[str, int | None]]) -> str:
        """The line to blame, from files and line numbers that come innermost first."""

    def advice_on(self, error: BaseException) -> str:
        """A sentence on how to mend an error whose cause lies outside the player's code, or nothing."""


def agent_name(difficulty: str) -> str:
    return f"agent ({difficulty})"


class OurCode:
    """A contestant that has nothing to load, and no line of a user's to blame."""

    def __init__(self, difficulty: str, timeout_s: float) -> None:
        self.overdue = f"This level is too much work for it: the game was not over within {timeout_s:g} s"
        self._difficulty, self._timeout_s = difficulty, timeout_s

    def load(self, timed: Timed) -> None:
        pass

    def line_in(self, stack: Iterable[tuple[str, int | None]]) -> str:
        return ""

    def advice_on(self, error: BaseException) -> str:
        return ""


class OurAgent(OurCode):
    def __init__(self, difficulty: str, timeout_s: float) -> None:
        super().__init__(difficulty, timeout_s)
        self.name = agent_name(difficulty)

    def play(self, level: Level, timed: Timed) -> Result:
        with timed(self._timeout_s, ""):
            return play(new_game(level), race_agent(level, self._difficulty))


class UsersCode:
    """Loads a user's file, and explains its faults."""

    def __init__(self, path: Path, name: str, timeout_s: float) -> None:
        if not path.is_file():
            raise HostError(f"{path}: There is no such file; --player takes FILE.py:NAME.")
        self.name, self.overdue = f"{path.name}:{name}", f"No answer within {timeout_s:g} s"
        self._path, self._attribute, self._timeout_s = path, name, timeout_s
        self._folder = path.parent.resolve()
        self._source: Any = None

    def load(self, timed: Timed) -> None:
        sys.path.insert(0, str(self._folder))  # as Python does, for the modules beside it
        file, stem = self._folder / self._path.name, self._path.stem
        # Pickle finds a class by its module's name, but a `game.py` must not take the place of ours.
        module = ModuleType(
            stem if stem.isidentifier() and stem not in sys.modules else "treasure_race_player"
        )
        module.__file__, sys.modules[module.__name__] = str(file), module
        with timed(self._timeout_s, ""):
            exec(compile(file.read_bytes(), file, "exec"), vars(module))
        self._source = getattr(module, self._attribute, None)
        if self._source is None:
            raise HostError(f"{self._path} defines no {self._attribute}; name a function or a class in it.")
        if not callable(getattr(self._source, "act", self._source if self._is_function else None)):
            raise HostError(f"{self._attribute} is neither a function nor a class with an act method.")

    def _new_act(self, seed: int, timed: Timed) -> Callable[[Any], object]:
        """Get the player ready for one game."""
        random.seed(f"player {seed}")  # so that a player that uses chance can be run again
        with timed(self._timeout_s, "before turn 1"):
            player = self._source if self._is_function else self._source()
        act: Callable[[Any], object] = getattr(player, "act", player)
        return act

    def line_in(self, stack: Iterable[tuple[str, int | None]]) -> str:
        """The innermost that is in the player's file or in one beside it."""
        beside = {}
        for path in self._folder.iterdir():  # `faulthandler` escapes all but ASCII
            beside[str(path)] = beside[str(path).encode("ascii", "backslashreplace").decode()] = path.name
        lines = (
            f" ({self._path.with_name(beside[file])}, line {line})" for file, line in stack if file in beside
        )
        return next(lines, "")

    def advice_on(self, error: BaseException) -> str:
        module = _module_at_fault(error)
        if module and (hidden := self._hidden_file(module)):
            return (
                f"Treasure Race has already loaded another module called {module}, "
                f"so your {hidden.name} cannot be imported; rename it."
            )
        if isinstance(error, ModuleNotFoundError) and module not in sys.modules:
            return (
                "Your agent runs in Treasure Race's own Python. To install a package there, run: "
                f'"{sys.executable}" -m pip install PACKAGE'
            )
        return ""

    def _hidden_file(self, module: str) -> Path | None:
        """The module or package beside the player that a loaded one of the same name keeps out."""
        loaded = getattr(sys.modules.get(module), "__file__", None)
        for path in self._folder / f"{module}.py", self._folder / module:
            if loaded and path.exists() and not Path(loaded).resolve().is_relative_to(path):
                return path
        return None

    @property
    def _is_function(self) -> bool:
        return not isinstance(self._source, type)


class UsersAgent(UsersCode):
    def play(self, level: Level, timed: Timed) -> Result:
        act = self._new_act(level.seed, timed)
        game = new_game(level)
        return play(game, act, lambda: timed(self._timeout_s, f"turn {game.turn + 1}"))


def _module_at_fault(error: BaseException) -> str:
    """The top-level module that is missing, or that lacks what was asked of it."""
    if isinstance(error, ImportError):
        return (error.name or "").partition(".")[0]
    if isinstance(error, AttributeError) and isinstance(error.obj, ModuleType):
        return error.obj.__name__
    return ""
