"""What is played on: generated courses, and users' level files."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bot.errors import HostError
from bot.lab.games import GAMES, Game
from game.grid import LayoutError
from game.modes import MODES

MAX_CHARACTERS = 100_000
"""Ample for the largest level, of 100×100."""


@dataclass(frozen=True, slots=True)
class Level:
    name: str
    mode: str
    layout: str

    def course(self, seed: int) -> Any:
        return MODES[self.mode].load(self.layout, seed)

    def new_game(self, seed: int) -> Game:
        return GAMES[self.mode](self.course(seed))


def generated_level(mode: str, seed: int) -> Level:
    """To be played with this seed. A cave is kept only if Hard wins it with the seed that it was made
    from, so the layout comes from another."""
    return Level(f"generated {mode}", mode, MODES[mode].generate(seed - 1).layout)


def read_level(path: Path, mode: str | None = None) -> Level:
    try:
        with path.open(encoding="utf-8") as file:
            text = file.read(MAX_CHARACTERS + 1)
    except OSError as error:
        raise HostError(f"{path}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise HostError(f"{path}: This is not UTF-8 text; save the level as UTF-8.") from error
    if len(text) > MAX_CHARACTERS:
        raise HostError(f"{path}: A level file may hold at most {MAX_CHARACTERS:,} characters.")
    level = Level(str(path), mode or _likeliest_mode(text), text)
    try:
        level.new_game(seed=0)
    except LayoutError as error:
        raise HostError(f"{path} (read as {level.mode}): {error}") from error
    return level


def _likeliest_mode(text: str) -> str:
    """The first whose alphabet covers most of the text, so that a typing slip is reported as one."""
    return max(GAMES, key=lambda mode: sum(map(text.count, GAMES[mode].alphabet)))
