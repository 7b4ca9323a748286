"""Loads a user's player and runs it, turning whatever goes wrong in it into a message."""

import random
import runpy
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from bot.errors import HostError
from bot.lab.games import Game
from bot.lab.trial import IllegalAction, Result, play

T = TypeVar("T")
WATCH_INTERVAL_S = 0.05


class Player:
    def __init__(self, path: Path, name: str, timeout_s: float) -> None:
        self.name = f"{path.name}:{name}"
        self._path, self._attribute, self._timeout_s = path, name, timeout_s
        self._place = f"{self.name}, while loading"
        self._called_at: float | None = None
        self._source: Any = None

    def load(self) -> None:
        if not self._path.is_file():
            raise HostError(f"{self._path}: There is no such file; --player takes FILE.py:NAME.")
        sys.path.insert(0, str(self._path.parent.resolve()))  # as Python does, for the modules beside it
        names = self._watch(self._run_file)
        self._source = names.get(self._attribute)
        if self._source is None:
            raise HostError(f"{self._path} defines no {self._attribute}; name a function or a class in it.")
        if not callable(getattr(self._source, "act", self._source if self._is_function else None)):
            raise HostError(f"{self.name} is neither a function nor a class with an act method.")

    def play(self, game: Game, seed: int, place: str) -> Result:
        random.seed(f"player {seed}")  # so that a player that uses chance can be run again
        return self._watch(lambda: self._play(game, f"{self.name}, {place}"))

    @property
    def _is_function(self) -> bool:
        return not isinstance(self._source, type)

    def _run_file(self) -> dict[str, Any]:
        with self._timed():
            return runpy.run_path(str(self._path), run_name="treasure_race_player")

    def _play(self, game: Game, place: str) -> Result:
        self._place = f"{place}, before turn 1"
        with self._timed():
            player = self._source if self._is_function else self._source()

        def act(view: Game) -> object:
            self._place = f"{place}, turn {game.turn + 1}"
            with self._timed():
                return getattr(player, "act", player)(view)

        return play(game, act)

    @contextmanager
    def _timed(self) -> Iterator[None]:
        self._called_at = time.monotonic()
        try:
            yield
        finally:
            self._called_at = None

    def _watch(self, work: Callable[[], T]) -> T:
        """Code that never returns cannot be stopped, so it runs in a thread that can be left behind."""
        outcome: Future[T] = Future()

        def run() -> None:
            try:
                outcome.set_result(work())
            except BaseException as error:  # sys.exit() in a player is a fault like any other
                outcome.set_exception(error)

        thread = threading.Thread(target=run, daemon=True)
        thread.start()
        while not wait([outcome], WATCH_INTERVAL_S).done:
            called_at = self._called_at
            if called_at and time.monotonic() - called_at > self._timeout_s:
                stack = traceback.extract_stack(sys._current_frames().get(thread.ident or 0))
                raise HostError(
                    f"{self._place}: No answer within {self._timeout_s:g} s{self._line_in(stack)}. "
                    "If it needs longer, raise --timeout."
                )
        if error := outcome.exception():
            raise HostError(f"{self._place}: {self._describe(error)}") from error
        return outcome.result()

    def _describe(self, error: BaseException) -> str:
        if isinstance(error, IllegalAction):
            return str(error)
        if isinstance(error, SyntaxError) and error.lineno:
            return f"{type(error).__name__}: {error.msg} ({error.filename}, line {error.lineno})"
        summary = traceback.format_exception_only(error)[0].strip()
        return summary + self._line_in(traceback.extract_tb(error.__traceback__))

    def _line_in(self, stack: traceback.StackSummary) -> str:
        """The innermost line that is in the player's file or in one beside it."""
        folder = self._path.parent.resolve()
        for frame in reversed(stack):
            if (path := Path(frame.filename)).is_file() and path.parent.resolve() == folder:
                return f" ({self._path.with_name(path.name)}, line {frame.lineno})"
        return ""
