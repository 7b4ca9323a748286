"""When a server holds cups by itself."""

import re
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from itertools import count
from typing import Self
from zoneinfo import ZoneInfo

LOBBY_OPENS_S = 3600
LATEST_START_S = 30 * 60
"""After this, those who came for the cup have gone."""
SHORTEST_LOBBY_S = 5 * 60
"""For one that opens too late to start on time."""
CLOSEST_CUPS_S = 12 * 3600
"""So that a change of time zone does not hold a cup twice."""

_TIME = re.compile(r"(\d\d?)(?:[:.h]?(\d\d))?(?::00)?(?:([ap])\.?(?:m\.?)?|h|hs|hrs|uhr)?")
_NAMED_TIMES = {"noon": "12", "midnight": "0"}


def minute_of_day(typed: str) -> int | None:
    """Read a typed time, such as 20:00, 8pm, 8.30 p.m., 20h30 or 20 Uhr. None if it is no time."""
    text = "".join(typed.lower().split())
    if not (found := _TIME.fullmatch(_NAMED_TIMES.get(text, text))):
        return None
    hour = int(found[1])
    minute = int(found[2] or 0)
    half = found[3]
    if half:
        hour = hour % 12 + 12 * (half == "p") if 1 <= hour <= 12 else 24
    return 60 * hour + minute if hour < 24 and minute < 60 else None


@dataclass(frozen=True, slots=True)
class CupSchedule:
    """A server's weekly or daily cup."""

    guild_id: int
    channel_id: int
    weekday: int | None
    """0 is Monday, and None is every day."""
    minute: int
    rounds: int
    mode: str | None
    """None follows the server's default."""
    served_until: int
    """No cup up to this time is still to be opened."""
    served_at: int
    refusal: int | None = None
    """Discord's error code, while that pauses it."""
    time_zone: str = "UTC"
    days_off: frozenset[date] = frozenset()
    """Local dates whose cup was skipped or held early. They stay free if the schedule changes."""

    def next_start(self, now: float) -> int:
        """Return when the next cup to be opened starts. After downtime, that may have just passed.

        A time that the clocks repeat is its first, and one that they skip comes an hour later.
        """
        clock_was_ahead = self.served_at > now + LOBBY_OPENS_S
        after = max(0 if clock_was_ahead else self.served_until, now - LATEST_START_S + SHORTEST_LOBBY_S)
        first_day = self._day_of(after) - timedelta(days=1)
        days = (first_day + timedelta(days=ahead) for ahead in count())
        starts = (self._start_on(day) for day in days if self._has_cup_on(day))
        return next(start for start in starts if start > after)

    def lobby_is_due(self, now: float) -> bool:
        """Tell whether the next cup's lobby should be open by now."""
        return now >= self.next_start(now) - LOBBY_OPENS_S

    def days_off_ahead(self, now: float) -> list[date]:
        """List the days off from today on, in order."""
        return sorted(day for day in self.days_off if day >= self._day_of(now))

    def after_skipping(self, now: int) -> Self:
        """The schedule without its next cup."""
        # Yesterday's is kept, as its cup could still start late.
        days_off = self.days_off_ahead(now - LATEST_START_S)
        return replace(self, days_off=frozenset([*days_off, self._day_of(self.next_start(now))]))

    def after_opening(self, now: int) -> Self:
        """The schedule once its next cup has a lobby. A cup that is held early frees its own date."""
        if self.lobby_is_due(now):
            return replace(self, served_until=self.next_start(now) + CLOSEST_CUPS_S, served_at=now)
        return replace(self.after_skipping(now), served_until=now + CLOSEST_CUPS_S, served_at=now)

    def with_skips_as_days_off(self, now: int) -> Self:
        """The same cups, ready for a change of day or time.

        Format 18 stored a skip by moving `served_until` past it, which would hide every cup before it too.
        """
        if self.served_until <= max(now, self.served_at) + LOBBY_OPENS_S + CLOSEST_CUPS_S:
            return self
        converted = replace(self, served_until=now)
        while converted.next_start(now) <= self.served_until:
            converted = converted.after_skipping(now)
        return converted

    def _has_cup_on(self, day: date) -> bool:
        return self.weekday in (None, day.weekday()) and day not in self.days_off

    def _start_on(self, day: date) -> int:
        hour, minute = divmod(self.minute, 60)
        return int(datetime.combine(day, time(hour, minute), ZoneInfo(self.time_zone)).timestamp())

    def _day_of(self, moment: float) -> date:
        return datetime.fromtimestamp(moment, ZoneInfo(self.time_zone)).date()
