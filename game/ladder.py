"""The rival's levels, and how a race moves a person between them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import pairwise
from types import MappingProxyType
from typing import NamedTuple, Self

from game.difficulty import DIFFICULTY_SETTINGS, Difficulty, difficulty_key

RIVAL = "rival"
"""What people ask for in place of a difficulty."""
DIFFICULTIES = (*DIFFICULTY_SETTINGS, RIVAL)
"""All that people can ask for."""


class _Step(NamedTuple):
    """A level that lies between two difficulties. Its pace follows theirs, so the levels stay in order."""

    description: str
    move_share: float
    """How far its move delay lies along the way from the slower difficulty's to the faster one's."""
    start_share: float
    """The same for its start delay."""
    mistake_rate: float
    hesitate_rate: float

    def between(self, slower: Difficulty, faster: Difficulty) -> Difficulty:
        return Difficulty(
            label="",
            description=self.description,
            move_delay_ms=_part_way(slower.move_delay_ms, faster.move_delay_ms, self.move_share),
            start_delay_ms=_part_way(slower.start_delay_ms, faster.start_delay_ms, self.start_share),
            mistake_rate=self.mistake_rate,
            hesitate_rate=self.hesitate_rate,
        )


_ABOVE_EASY = (
    _Step("Slow, and often wanders off.", 0.27, 0.25, 0.36, 0.17),
    _Step("Unhurried, with many wrong turns.", 0.527, 0.5, 0.30, 0.14),
    _Step("Unhurried, with some wrong turns.", 0.77, 0.75, 0.24, 0.11),
)
_ABOVE_MEDIUM = (
    _Step("Steady, with few wrong turns.", 0.226, 0.2, 0.14, 0.06),
    _Step("Brisk, with few wrong turns.", 0.435, 0.4, 0.10, 0.045),
    _Step("Brisk, and seldom goes wrong.", 0.629, 0.6, 0.065, 0.03),
    _Step("Fast, and seldom goes wrong.", 0.823, 0.8, 0.03, 0.015),
)
_ABOVE_HARD = (
    _Step("Faster than Hard.", 0.234, 0.143, 0, 0),
    _Step("As fast as it gets.", 0.436, 0.286, 0, 0),
)


def _part_way(start: int, end: int, share: float) -> int:
    return round(start + share * (end - start))


def build_levels(easy: Difficulty, medium: Difficulty, hard: Difficulty) -> dict[int, Difficulty]:
    """Number the three difficulties and the levels that lie between and above them, from 1."""
    instant = replace(hard, move_delay_ms=0, start_delay_ms=0)
    in_order = [
        easy,
        *(step.between(easy, medium) for step in _ABOVE_EASY),
        medium,
        *(step.between(medium, hard) for step in _ABOVE_MEDIUM),
        hard,
        *(step.between(hard, instant) for step in _ABOVE_HARD),
    ]
    return {level: replace(dials, label=f"Level {level}") for level, dials in enumerate(in_order, 1)}


LEVELS: Mapping[int, Difficulty] = MappingProxyType(
    build_levels(DIFFICULTY_SETTINGS["easy"], DIFFICULTY_SETTINGS["medium"], DIFFICULTY_SETTINGS["hard"])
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
            return _part_way(own_faster, own_slower, share)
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
