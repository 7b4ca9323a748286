"""A race as its screens and its scoring see it."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from bot.models.description import RaceDescription
from bot.models.event import Event
from bot.models.results import RaceRecord, Receipt
from game.handicap import Waits
from game.lobby import Lobby
from game.race import Outcome, Race


class Phase(Enum):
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


class Question(NamedTuple):
    """A costly tap that waits for a second one."""

    action: str
    name: str
    asked_at: float
    """On the event loop's clock."""


@dataclass(slots=True)
class RaceState:
    description: RaceDescription
    lobby: Lobby
    receipt: Receipt
    closes_at: float
    """When the lobby or the countdown ends. In Unix seconds, like `started_at`."""
    seconds_left: int
    phase: Phase = Phase.LOBBY
    race: Race = field(init=False, repr=False)
    """From the countdown on."""
    started_at: float = 0
    waits: Waits = field(default_factory=Waits)
    questions: dict[int, Question] = field(default_factory=dict)
    """By user id, oldest first."""
    shifted: set[int] = field(default_factory=set)
    """The user ids of those whose next arrow does something else."""
    record: RaceRecord | None = None
    """What is settled so far."""
    reason: Reason | None = None
    stopped_by: int | None = None
    """A seat."""
    entered_by: dict[int, int] = field(default_factory=dict)
    """By user id, the interaction with which they entered."""
    readers: set[int] = field(default_factory=set)
    """The user ids of those whose private boards are in words."""
    latest_tap: dict[int, int] = field(default_factory=dict)
    """By user id, the id of their latest tap on a board."""
    slowed: bool = False
    """Whether Discord is holding back this channel's edits."""
    cut_off: bool = False
    """Whether taps may have been lost on their way from Discord."""

    @property
    def event(self) -> Event:
        return self.description.event

    @property
    def waiting(self) -> bool:
        return self.phase in (Phase.LOBBY, Phase.COUNTDOWN)

    @property
    def under_way(self) -> bool:
        return self.phase in (Phase.REVEALING, Phase.RUNNING)

    @property
    def over(self) -> bool:
        return self.phase in (Phase.OVER, Phase.CALLED_OFF)

    @property
    def has_started(self) -> bool:
        return self.under_way or self.phase is Phase.OVER

    @property
    def ends_at(self) -> float:
        """When the time runs out, in Unix seconds."""
        return self.started_at + self.race.deadline_ms / 1000

    @property
    def staying(self) -> list[int]:
        """The user ids of those who go on to the next round of a series: all who tapped and did not leave."""
        if self.phase is not Phase.OVER or self.reason or self.event.round == self.event.rounds:
            return []
        erased = self.receipt.save_result.erased
        return [one for one in self.lobby.names if self.race.people[one].inputs and one not in erased]

    @property
    def cut_short(self) -> bool:
        """Whether it ended with no fair chance to finish. Someone who dismisses their board has had one."""
        if self.phase is not Phase.OVER:
            return self.over
        if self.race.outcome is Outcome.INTERRUPTED:
            return self.reason is not Reason.BOARD_LOST
        return self.race.outcome is Outcome.TIME_UP and self.cut_off
