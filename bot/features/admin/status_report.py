"""What `/race-admin status` finds out, and the verdict that follows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from bot.core.shared_screens import StatusNote
from bot.models.processes import Activity
from game.difficulty import DIFFICULTY_SETTINGS

FRAMES = 12
PACE_MS = DIFFICULTY_SETTINGS["hard"].move_delay_ms
SMOOTH_WITHIN_MS = 2 * PACE_MS
"""This lets one move ride on the next one's frame, which a player hardly notices."""


class Verdict(Enum):
    """Whether frames arrived on time, and if not, what is most to blame."""

    SMOOTH = auto()
    LIMITED = auto()
    BUSY = auto()
    SLOW = auto()


@dataclass(frozen=True, slots=True)
class Timing:
    """How the timed frames fared."""

    delays_ms: Sequence[int]
    """From each move to the frame that showed it. One that never showed has the time that it waited."""
    frames_shown: int
    all_arrived: bool
    limited: bool
    """Whether one of Discord's limits stood in the way."""
    loop_delay_ms: int
    busy: bool
    stalled_ms: int
    """The most of any frame's delay for which the bot's own process stood still."""

    @property
    def verdict(self) -> Verdict:
        if self.frames_shown >= FRAMES - 1 and max(self.delays_ms) <= SMOOTH_WITHIN_MS:
            return Verdict.SMOOTH
        if 2 * self.stalled_ms >= max(self.delays_ms):
            return Verdict.BUSY
        if self.limited:
            return Verdict.LIMITED
        return Verdict.BUSY if self.busy else Verdict.SLOW


class EditLimit(NamedTuple):
    """So many edits in so many seconds, as Discord has stated it."""

    edits: int
    seconds: float


@dataclass(frozen=True, slots=True)
class StoredFacts:
    """What the database said."""

    activity: Activity
    players_this_week: int
    """In the last seven days, so that it compares with the seven before on any day."""
    players_last_week: int
    post_paused: bool
    role_paused: bool
    notes: Sequence[StatusNote]
    """What other features have to say."""


@dataclass(frozen=True, slots=True)
class Status:
    """All that the check has found. It goes into bug reports, so it holds no name, id, path or address."""

    can_save: bool
    timing: Timing
    versions: Mapping[str, str]
    uptime_s: float
    edit_limit: EditLimit | None
    limits_met: Mapping[str, int]
    """Answers of 429 since the start, by scope."""
    failed_saves: int
    channel_slowed: bool
    faulty_languages: Sequence[str]
    stored: StoredFacts | None
    """None if the database did not answer."""
