"""All that it takes to start a race, with no trace of how it was asked for."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from bot.models.event import Event
from bot.models.locations import Location
from game.ladder import level_of
from game.modes import Kind, RaceSettings
from game.race import Rival


class Entrant(NamedTuple):
    """Someone who asks to be in a race."""

    user_id: int
    name: str
    seats: tuple[int, ...] = ()
    """The seats that they would like, best first. A seat is an animal."""
    entered_by: int = 0
    """The id of the interaction with which they entered, which tells whether a deletion came after it."""
    reads_text: bool | None = None
    """Whether their private boards are in words. If that is not known, the race looks it up."""


@dataclass(frozen=True, slots=True)
class RaceDescription:
    """A race that is to be run."""

    id: int
    location: Location
    settings: RaceSettings
    """Their kind becomes one that the event's format is stored as."""
    seed: int
    entrants: tuple[Entrant, ...]
    """The first is the host."""
    event: Event = field(default_factory=Event)
    layout: str | None = None
    """A course that exists already. Otherwise the seed makes one."""
    rival: Rival | None = None
    """Who races in place of the agent."""
    time_limit_ms: int | None = None
    """If it is not the mode's."""

    def __post_init__(self) -> None:
        kinds = self.event.format.stored_as
        if self.settings.kind not in kinds:
            object.__setattr__(self, "settings", replace(self.settings, kind=kinds[0]))


def with_handicap(settings: RaceSettings, handicap: bool) -> RaceSettings:
    """Give these settings with the handicap on or off."""
    plain = Kind.RIVAL if level_of(settings.difficulty) else Kind.RACE
    return replace(settings, kind=Kind.HANDICAP if handicap else plain)
