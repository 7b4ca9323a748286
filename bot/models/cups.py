"""A cup as it is stored."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.models.locations import Location
from bot.models.results import RaceRecord
from bot.models.state import RaceState
from game.cup import Cup
from game.modes import RaceSettings
from game.season import CupPlace, Turn


@dataclass(frozen=True, slots=True)
class CupHeader:
    """What is fixed about a cup from its start."""

    id: int
    location: Location
    channel_id: int
    settings: RaceSettings
    """The difficulty is that of the agent in the final."""
    seed: int


@dataclass(frozen=True, slots=True)
class CupRecord:
    """All that is stored of one cup."""

    header: CupHeader
    cup: Cup
    names: dict[int, str]
    """By user id, or the alias of an anonymous seat."""
    host_id: int | None
    final_has_begun: bool = False
    """During a check-in, this means that the final is being played again."""
    final: RaceRecord | None = None
    """As it is shown: without anyone who is banned."""
    champion_id: int | None = None
    """None too if the final is void."""
    entered_by: Mapping[int, int] = field(default_factory=dict)
    """By user id, the interaction with which they entered."""
    host_seen_at: int = 0
    message_id: int | None = None
    final_counts: bool = True
    in_season: bool = True
    """Whether it gives season points and the champion's role."""
    turn: Turn | None = None
    """From its champion on, if it counts toward a season."""
    season_champions: tuple[str, ...] = ()
    """Their names, if it has ended a season."""
    final_as_raced: RaceRecord | None = None
    places: tuple[CupPlace, ...] = ()
    """Once it is won. Those behind a banned member have moved up."""


@dataclass(slots=True)
class CupState:
    """A cup as its screens see it."""

    record: CupRecord
    racing: frozenset[int] = frozenset()
    time_is_up: bool = False
    finalists: frozenset[int] = frozenset()
    """While the final is on."""
    final: RaceState | None = None
    """From a moment after they are picked."""
    message_id: int | None = None
    """Of the public message."""
    paused: bool = False
    """Whether nothing will happen before the next tap."""

    @property
    def in_final(self) -> bool:
        return bool(self.finalists)
