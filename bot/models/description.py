"""All that it takes to start a race, with no trace of how it was asked for."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from bot.models.places import Place
from game.modes import RaceSettings
from game.race import Rival


class Entrant(NamedTuple):
    user_id: int
    name: str


class Entry(Enum):
    LOBBY = auto()
    """Waits for people, and lets them join late too."""
    FIXED = auto()
    """The entrants alone, with no wait."""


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
    language: str = "en"
