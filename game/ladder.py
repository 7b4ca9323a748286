"""The rival's levels, and how a race moves a person between them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import pairwise
from types import MappingProxyType
from typing import Self

from game.difficulty import DIFFICULTY_SETTINGS, Difficulty, difficulty_key

RIVAL = "rival"
"""What people ask for in place of a difficulty."""
DIFFICULTIES = (*DIFFICULTY_SETTINGS, RIVAL)
"""All that people can ask for."""

_DIALS = (
    DIFFICULTY_SETTINGS["easy"],
    Difficulty("", "Slow, and often wanders off.", 1050, 1425, 0.36, 0.17),
    Difficulty("", "Unhurried, with many wrong turns.", 955, 1250, 0.30, 0.14),
    Difficulty("", "Unhurried, with some wrong turns.", 865, 1075, 0.24, 0.11),
    DIFFICULTY_SETTINGS["medium"],
    Difficulty("", "Steady, with few wrong turns.", 710, 790, 0.14, 0.06),
    Difficulty("", "Brisk, with few wrong turns.", 645, 680, 0.10, 0.045),
    Difficulty("", "Brisk, and seldom goes wrong.", 585, 570, 0.065, 0.03),
    Difficulty("", "Fast, and seldom goes wrong.", 525, 460, 0.03, 0.015),
    DIFFICULTY_SETTINGS["hard"],
    Difficulty("", "Faster than Hard.", 360, 300, 0, 0),
    Difficulty("", "As fast as it gets.", 265, 250, 0, 0),
)
LEVELS: Mapping[int, Difficulty] = MappingProxyType(
    {level: replace(dials, label=f"Level {level}") for level, dials in enumerate(_DIALS, 1)}
)
BOTTOM_LEVEL, TOP_LEVEL = min(LEVELS), max(LEVELS)
STARTING_LEVEL = 5
NEWCOMERS_STRIDES = (3, 2)
"""The levels that each of a person's first moves is worth. Every later move is worth one."""


def level_key(level: int) -> str:
    """The level as a race's difficulty."""
    if level not in LEVELS:
        raise ValueError(f"There is no level {level}; they run from {BOTTOM_LEVEL} to {TOP_LEVEL}.")
    return f"level {level}"


_LEVEL_BY_KEY = {level_key(level): level for level in LEVELS}


def level_of(key: str) -> int | None:
    return _LEVEL_BY_KEY.get(key)


def dials_of(key: str) -> Difficulty:
    """Those of a level or a named difficulty; an unknown name means medium."""
    level = level_of(key)
    return LEVELS[level] if level else DIFFICULTY_SETTINGS[difficulty_key(key)]


def scaled_delay_ms(dials: Difficulty, named_delays_ms: Mapping[str, int]) -> int:
    """The move delay in a mode that has its own for each named difficulty.

    A level lies between those as it does in a maze, and above Hard it speeds up in the same proportion.
    """
    named = sorted((DIFFICULTY_SETTINGS[key].move_delay_ms, own) for key, own in named_delays_ms.items())
    for (faster, own_faster), (slower, own_slower) in pairwise([(0, 0), *named]):
        if dials.move_delay_ms <= slower:
            share = (dials.move_delay_ms - faster) / (slower - faster)
            return round(own_faster + share * (own_slower - own_faster))
    raise ValueError(f"{dials.label} is slower than every named difficulty.")


@dataclass(frozen=True, slots=True)
class Rung:
    """Where a person stands in one mode."""

    level: int = STARTING_LEVEL
    moves: int = 0
    """The races that have told us something about them, even if the ladder ended there."""

    def after(self, raced_level: int, won: bool) -> Self:
        """Beating a lower level than one's own says nothing, and nor does losing to a higher one."""
        expected = raced_level < self.level if won else raced_level > self.level
        if expected:
            return self
        stride = NEWCOMERS_STRIDES[self.moves] if self.moves < len(NEWCOMERS_STRIDES) else 1
        level = self.level + stride if won else self.level - stride
        return replace(self, level=min(max(level, BOTTOM_LEVEL), TOP_LEVEL), moves=self.moves + 1)
