"""Runs a player in a process of its own, as nothing else can stop `9**9**9` or a thread that never ends."""

import os
import pickle
import re
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Generic, Self

from bot.errors import HostError
from bot.lab.contestants import Contestant, Outcome_co
from game.level import Level

_FRAME = re.compile(r'File "(.+)", line (\d+) in')
"""As `faulthandler` writes it, innermost first."""


class Player(Generic[Outcome_co]):
    """`player_process.py` is the other end."""

    def __init__(self, contestant: Contestant[Outcome_co]) -> None:
        self.name, self._contestant = contestant.name, contestant

    def __enter__(self) -> Self:
        self._folder = TemporaryDirectory(ignore_cleanup_errors=True)
        self._dump = Path(self._folder.name, "stack")
        self._dump.touch()
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-u", "-m", "bot.lab.player_process", self._dump],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
            start_new_session=True,  # so that what it starts can be ended with it
        )
        return self

    def __exit__(self, *_error: object) -> None:
        with suppress(OSError), self._folder, self._process:
            if sys.platform == "win32":
                self._process.kill()
            else:
                os.killpg(self._process.pid, signal.SIGKILL)

    def load(self) -> None:
        self._ask(self._contestant, "while loading")

    def play(self, level: Level, game: str) -> Outcome_co:
        result: Outcome_co = self._ask(level, game)
        return result

    def _ask(self, request: object, task: str) -> Any:
        requests, answers = self._process.stdin, self._process.stdout
        assert requests
        assert answers
        place = f"{self.name}, {task}"
        try:
            pickle.dump(request, requests)
            requests.flush()
            while isinstance(answer := pickle.load(answers), str):
                place = f"{self.name}, {task}, {answer}"
        except (OSError, EOFError, pickle.UnpicklingError):
            answer = HostError(self._cause_of_death())
        if isinstance(answer, HostError):
            raise HostError(f"{place}: {answer}")
        return answer

    def _cause_of_death(self) -> str:
        code, dump = self._process.wait(), self._dump.read_text(encoding="ascii")
        line = self._contestant.line_in((file, int(number)) for file, number in _FRAME.findall(dump))
        if dump.startswith("Timeout"):
            return f"{self._contestant.overdue}{line}. If it needs longer, raise --timeout."
        return f"Its process ended with code {code}{line}."
