"""All that it takes to start a race, with no trace of how it was asked for."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from bot.models.places import Place
from bot.models.series import Series
from game.difficulty import DIFFICULTY_SETTINGS
from game.modes import Kind, RaceSettings
from game.race import Rival


class Entrant(NamedTuple):
    user_id: int
    name: str
    seats: tuple[int, ...] = ()
    """The seats that they would like, best first. A seat is an animal."""


class Entry(Enum):
    LOBBY = auto()
    """Waits for people, and lets them join late too."""
    FIXED = auto()
    """The entrants alone."""
    AT_ONCE = auto()
    """One person, whose first frame is the course."""


@dataclass(frozen=True, slots=True)
class RaceDescription:
    id: int
    place: Place
    settings: RaceSettings
    """With the race's kind."""
    seed: int
    entrants: tuple[Entrant, ...]
    """The first is the host."""
    entry: Entry = Entry.LOBBY
    private_boards: bool = False
    layout: str | None = None
    """A course that exists already. Otherwise the seed makes one."""
    rival: Rival | None = None
    """Who races in place of the agent."""
    series: Series | None = None
    lobby_s: int = 20
    time_limit_ms: int | None = None
    """If it is less than the mode's."""
    expected: tuple[Entrant, ...] = ()
    """The lobby closes as soon as all of these are in."""


def with_handicap(settings: RaceSettings, handicap: bool) -> RaceSettings:
    is_rival = settings.difficulty not in DIFFICULTY_SETTINGS
    return replace(settings, kind=Kind.HANDICAP if handicap else Kind.RIVAL if is_rival else Kind.RACE)
