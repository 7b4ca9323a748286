"""What is played on: generated courses, and users' level files."""

from pathlib import Path

from bot.errors import HostError
from game.faults import LayoutError
from game.level import Level, decode, mode_of
from game.modes import MODES
from game.playable import check_playable

MAX_BYTES = 1_000_000
"""Ample for the largest level, of 100×100, with the moves of its longest game."""
MAX_ENEMIES, MAX_BOULDERS = 100, 1000
"""Every turn that is played or imagined works through all of them."""


def generated_level(mode: str, seed: int) -> Level:
    """A cave is kept only if Hard wins it with the seed that it was made from, so the layout comes from
    another."""
    return Level(mode, MODES[mode].generate(seed - 1).layout, seed)


def read_level(path: Path, mode: str | None = None) -> Level:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise HostError(f"{path}: {error.strerror}.") from error
    if len(content) > MAX_BYTES:
        raise HostError(f"{path}: A level file may hold at most {MAX_BYTES:,} bytes.")
    try:
        text = decode(content)
        mode = mode or mode_of(text)
        level = Level.parse(text, mode)
        check_playable(level, MAX_ENEMIES, MAX_BOULDERS)
    except LayoutError as error:
        raise HostError(f"{path}{f' (read as {mode})' if mode else ''}: {error}") from error
    return level
