"""What a race is part of: a series, a chain of rematches, a cup, or nothing more than itself."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.models.race_format import ORDINARY_RACE, RaceFormat


class Wins(NamedTuple):
    """One racer's wins in a chain of rematches."""

    user_id: int | None
    """None for the agent."""
    name: str
    wins: int


@dataclass(frozen=True, slots=True)
class Event:
    """Where a race stands among others. Its format tells the race how to run."""

    format: RaceFormat = ORDINARY_RACE
    id: int | None = None
    """Stored with each of its races: that of its first race, its cup or its challenge."""
    round: int = 1
    rounds: int = 1
    """The races that follow each other unasked, on the same messages."""
    follows: int | None = None
    """The id of the race whose Rematch opened it."""
    expected: Mapping[int, str] = field(default_factory=dict)
    """That race's people, by user id. The lobby closes as soon as they are all in."""
    tally: tuple[Wins, ...] = ()
    """Best first."""
