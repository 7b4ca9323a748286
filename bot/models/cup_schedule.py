"""When a server holds cups by itself."""

import re
from dataclasses import dataclass
from datetime import datetime, time, timedelta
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
    """Reads 20:00, 8pm, 8.30 p.m., 20h30, 20 Uhr and the like."""
    text = "".join(typed.lower().split())
    if not (found := _TIME.fullmatch(_NAMED_TIMES.get(text, text))):
        return None
    hour, minute, half = int(found[1]), int(found[2] or 0), found[3]
    if half:
        hour = hour % 12 + 12 * (half == "p") if 1 <= hour <= 12 else 24
    return 60 * hour + minute if hour < 24 and minute < 60 else None


@dataclass(frozen=True, slots=True)
class CupSchedule:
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

    def next_start(self, now: float) -> int:
        """Of the next cup to be opened, which after downtime may have just passed.

        A time that the clocks repeat is its first, and one that they skip comes an hour later.
        """
        clock_was_ahead = self.served_at > now + LOBBY_OPENS_S
        after = max(0 if clock_was_ahead else self.served_until, now - LATEST_START_S + SHORTEST_LOBBY_S)
        zone, at = ZoneInfo(self.time_zone), time(*divmod(self.minute, 60))
        days = (datetime.fromtimestamp(after, zone).date() + timedelta(ahead) for ahead in range(-1, 9))
        starts = (
            datetime.combine(day, at, zone).timestamp()
            for day in days
            if self.weekday in (None, day.weekday())
        )
        return int(next(start for start in starts if start > after))
