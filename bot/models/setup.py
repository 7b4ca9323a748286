"""What a server's moderators have set up, and what may keep it from working."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from enum import Enum, auto
from typing import NamedTuple
from zoneinfo import ZoneInfo

from game.daily import SECONDS_PER_DAY
from game.difficulty import DEFAULT_DIFFICULTY, DIFFICULTY_SETTINGS
from game.modes import DEFAULT_MODE, MODES

NO_CHANNEL = 0
"""That of a morning post which is off."""


@dataclass(frozen=True, slots=True)
class Defaults:
    difficulty: str = DEFAULT_DIFFICULTY
    mode: str = DEFAULT_MODE
    language: str = ""
    """Of shared messages. If empty, they follow the server's language in Discord."""

    @property
    def fixed_difficulty(self) -> str:
        """For a cup, in which there is no one person's level for the rival to follow."""
        return self.difficulty if self.difficulty in DIFFICULTY_SETTINGS else DEFAULT_DIFFICULTY

    @property
    def timed_mode(self) -> str:
        """For what goes by time, such as a cup or a challenge."""
        return self.mode if self.mode in MODES else DEFAULT_MODE


@dataclass(frozen=True, slots=True)
class Schedule:
    """One moment on each local date."""

    hour: int = 9
    time_zone: str = "UTC"

    def date_at(self, unix_seconds: float) -> date:
        return datetime.fromtimestamp(unix_seconds, ZoneInfo(self.time_zone)).date()

    def moment_on(self, day: date) -> int:
        """When the clocks repeat the hour, this is its first time. When they skip it, it is the next hour."""
        return int(datetime.combine(day, time(self.hour), ZoneInfo(self.time_zone)).timestamp())

    def latest_day(self, unix_seconds: float) -> date:
        """The last date whose moment has come."""
        today = self.date_at(unix_seconds)
        return today if self.moment_on(today) <= unix_seconds else today - timedelta(days=1)

    def next_moment(self, unix_seconds: float, last_day: date) -> int:
        """The first that is still to come, on a date after `last_day`."""
        return self.moment_on(max(self.latest_day(unix_seconds), last_day) + timedelta(days=1))


@dataclass(frozen=True, slots=True)
class MorningPost:
    guild_id: int
    channel_id: int
    schedule: Schedule
    due_at: int
    last_day: date = date.min
    """The latest date whose post was claimed, by the time zone and the clock of that moment."""
    first_try_at: int = 0
    """When that post first left for Discord."""
    refusal: int | None = None
    """Discord's error code, while that pauses the post."""

    @property
    def is_on(self) -> bool:
        return self.channel_id != NO_CHANNEL

    def served_day(self, unix_seconds: float) -> date:
        """The latest date that has had its post, though the time zone or the clock may have changed since."""
        if self.first_try_at > unix_seconds + SECONDS_PER_DAY:  # the clock was far ahead
            return date.min
        return min(self.last_day, self.schedule.date_at(self.first_try_at))

    def next_moment(self, unix_seconds: float) -> int:
        return self.schedule.next_moment(unix_seconds, self.served_day(unix_seconds))

    def is_owed_today(self, unix_seconds: float) -> bool:
        return self.served_day(unix_seconds) < self.schedule.date_at(unix_seconds)

    def is_unconfirmed(self, unix_seconds: float) -> bool:
        """Whether what is due is another try at a post that has left already."""
        return self.schedule.latest_day(self.due_at) <= self.served_day(unix_seconds)


@dataclass(frozen=True, slots=True)
class ChampionRole:
    role_id: int
    refusal: int | None = None


class RoleGrant(NamedTuple):
    """A champion's role that the bot has given to a member, or has asked Discord to give."""

    guild_id: int
    role_id: int
    user_id: int


class Cause(Enum):
    NOT_A_MEMBER = auto()
    GONE = auto()
    LACKS_PERMISSIONS = auto()
    DENIED_IN_CHANNEL = auto()
    ROLE_TOO_HIGH = auto()
    ROLE_MODERATES = auto()
    REFUSED = auto()


@dataclass(frozen=True, slots=True)
class Obstacle:
    """Why a feature is paused."""

    cause: Cause
    permissions: tuple[str, ...] = ()
    """Those that the bot lacks."""
    code: int = 0
    """Discord's, for a refusal."""


@dataclass(frozen=True, slots=True)
class Overview:
    """All that the setup screen shows."""

    defaults: Defaults
    post: MorningPost | None
    post_obstacle: Obstacle | None
    role: ChampionRole | None
    role_obstacle: Obstacle | None
    grant_link: str
    hidden_channels: tuple[int, ...] = ()
    """Those in which the role's powers could not be checked."""
    time_zone: str = "UTC"
    offers_post: bool = True
    """False in a bot with no feature that sends the morning post."""
    offers_role: bool = True
    """False in a bot with no feature that passes the role on."""
