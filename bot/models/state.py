"""A race as its screens and its scoring see it."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property
from typing import cast

from bot.models.description import RaceDescription
from bot.models.event import Event
from bot.models.lobby import Lobby
from bot.models.match import Match
from bot.models.results import RaceHeader, RaceRecord, Receipt
from bot.models.timed_match import TimedMatch
from game.handicap import Waits
from game.race import Outcome, Race


class Phase(Enum):
    """The stages of a race, in order."""

    LOBBY = auto()
    COUNTDOWN = auto()
    REVEALING = auto()
    """The course is on its way to the screen, and the clock stands at zero."""
    RUNNING = auto()
    OVER = auto()
    CALLED_OFF = auto()
    """It ended before the course was shown."""


class Reason(Enum):
    """Why a race ended early."""

    HOST_STOPPED = auto()
    MODERATOR_STOPPED = auto()
    EVERYONE_LEFT = auto()
    NEVER_SHOWN = auto()
    BOARD_LOST = auto()
    RESTART = auto()
    FAULT = auto()
    CUP_CANCELLED = auto()


@dataclass
class RaceState:
    """All that is known of a running race. The session changes it, and the screens read it."""

    description: RaceDescription
    lobby: Lobby
    receipt: Receipt
    closes_at: float
    """When the lobby or the countdown ends. In Unix seconds, like `started_at`."""
    seconds_left: int
    phase: Phase = Phase.LOBBY
    match: Match = field(init=False, repr=False)
    """From the line-up on, and during a countdown that needs it."""
    started_at: float = 0
    waits: Waits = field(default_factory=Waits)
    record: RaceRecord | None = None
    """What is settled so far."""
    reason: Reason | None = None
    stopped_by: int | None = None
    """A seat."""
    slowed: bool = False
    """Whether Discord is delaying this channel's edits."""
    cut_off: bool = False
    """Whether taps may have been lost on their way from Discord."""

    @property
    def event(self) -> Event:
        return self.description.event

    @cached_property
    def race(self) -> Race:
        """The runs of a timed match, for the screens and events that are only ever given one."""
        return cast(TimedMatch, self.match).race

    @property
    def waiting(self) -> bool:
        """Whether it is in its lobby or its countdown."""
        return self.phase in (Phase.LOBBY, Phase.COUNTDOWN)

    @property
    def under_way(self) -> bool:
        """Whether moves are being taken."""
        return self.phase in (Phase.REVEALING, Phase.RUNNING)

    @property
    def over(self) -> bool:
        """Whether it has ended, or was called off."""
        return self.phase in (Phase.OVER, Phase.CALLED_OFF)

    @property
    def has_started(self) -> bool:
        """Whether its match has begun, and so has people in it."""
        return self.under_way or self.phase is Phase.OVER

    @property
    def ends_at(self) -> float:
        """When the time runs out, in Unix seconds."""
        return self.started_at + self.match.deadline_ms / 1000

    @property
    def staying(self) -> list[int]:
        """The user ids of those who go on to the next round of a series: all who tapped and did not leave."""
        if self.phase is not Phase.OVER or self.reason or self.event.round == self.event.rounds:
            return []
        erased = self.receipt.save_result.erased
        return [one for one in self.lobby.players if self.match.people[one].has_moved and one not in erased]

    @property
    def cut_short(self) -> bool:
        """Whether it ended with no fair chance to finish. Someone who dismisses their board has had one."""
        if self.phase is not Phase.OVER:
            return self.over
        if self.match.outcome is Outcome.INTERRUPTED:
            return self.reason is not Reason.BOARD_LOST
        return self.match.outcome is Outcome.TIME_UP and self.cut_off

    def involves(self, user_id: int) -> bool:
        """Tell whether someone is in the lobby or, after the start, has raced in it at all."""
        return user_id in (self.match.people if self.has_started else self.lobby.players)

    def rename(self, user_id: int, name: str) -> None:
        """Change someone's name. Otherwise the next save would store the one that they joined with."""
        self.lobby.player(user_id).name = name
        if self.has_started and (contestant := self.match.people.get(user_id)):
            contestant.name = name

    def as_record(self) -> RaceRecord:
        """Describe the race as it stands, to be stored."""
        description = self.description
        header = RaceHeader(
            description.id,
            description.location.id,
            description.settings,
            description.seed,
            int(self.started_at),
            event_id=self.event.id,
            in_chat=not description.location.is_server,
        )
        entered_by = {player.user_id: player.entered_by for player in self.lobby.everyone if player.seat}
        return replace(self.match.record(header), stopped_by=self.stopped_by, entered_by=entered_by)
