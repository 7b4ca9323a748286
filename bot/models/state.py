"""A race as its screens and its scoring see it."""

from dataclasses import dataclass, field
from enum import Enum, auto

from bot.models.description import RaceDescription
from bot.models.results import Receipt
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


@dataclass(slots=True)
class RaceState:
    description: RaceDescription
    lobby: Lobby
    receipt: Receipt
    lobby_closes_at: float
    """Unix seconds, like `started_at`."""
    seconds_left: int
    phase: Phase = Phase.LOBBY
    race: Race = field(init=False, repr=False)
    """From the countdown on."""
    started_at: float = 0
    reason: Reason | None = None
    slowed: bool = False
    """Whether Discord is holding back this channel's edits."""
    cut_off: bool = False
    """Whether taps may have been lost on their way from Discord."""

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
    def cut_short(self) -> bool:
        """Whether it ended with no fair chance to finish. Someone who dismisses their board has had one."""
        if self.phase is not Phase.OVER:
            return self.over
        if self.race.outcome is Outcome.INTERRUPTED:
            return self.reason is not Reason.BOARD_LOST
        return self.race.outcome is Outcome.TIME_UP and self.cut_off
