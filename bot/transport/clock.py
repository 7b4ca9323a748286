"""Discord's time of day, kept against the monotonic clock. The host's own may be anything."""

import math
import secrets
from email.utils import parsedate_to_datetime
from functools import lru_cache

from bot.models.times import DISCORD_EPOCH_MS
from bot.tasks import now, unix_now

TRUSTED_FOR_S = 300.0
"""Too short for two clocks to drift far apart."""
DATE_PRECISION_S = 1.0
MAX_LEAD_S = 1.5
"""An id from further in the future shows that the monotonic clock stood still, as it does in a suspend."""


class DiscordClock:
    """Tells the age of Discord's ids, which hold the time at which they were made.

    It keeps the earliest time that Discord's clock can show, so it never overstates an age.
    """

    def __init__(self) -> None:
        self._offset = float("-inf")
        self._trusted_until = float("-inf")
        self._distrusted_at = float("-inf")
        self._last_id = 0

    def can_date(self, snowflake: int) -> bool:
        """Return whether the clock is known well enough to tell this id's age."""
        time = now()
        return time < self._trusted_until and _made_at(snowflake) < time + self._offset + MAX_LEAD_S

    def age_of(self, snowflake: int) -> float:
        """Return the seconds since this id was made.

        An id from the future moves the clock forward, as it cannot have been made later than now.
        """
        lead = _made_at(snowflake) - now()
        self._offset = max(self._offset, lead)
        return self._offset - lead

    def new_id(self) -> int:
        """Make an id for a race that no interaction opens.

        It sorts after every id seen, as one of Discord's would.
        """
        time = unix_now() if math.isinf(self._offset) else now() + self._offset
        next_ms = round(1000 * time) + 1 - DISCORD_EPOCH_MS
        fresh = next_ms << 22 | secrets.randbelow(1 << 22)
        self._last_id = max(fresh, self._last_id + 1)
        return self._last_id

    def read_date(self, header: str, sent_at: float) -> None:
        """Set the clock by a response's `Date`, which was stamped between `sent_at` and now."""
        if sent_at < self._distrusted_at:
            return  # it may have been stamped before a suspend
        date = _unix_time(header)
        time = now()
        earliest = date - time
        latest = date + DATE_PRECISION_S - sent_at
        if not earliest <= self._offset <= latest:
            self._offset = earliest
        self._trusted_until = time + TRUSTED_FOR_S

    def distrust(self) -> None:
        """Date nothing until a request sent from now on has set the clock again."""
        self._trusted_until = float("-inf")
        self._distrusted_at = now()


def _made_at(snowflake: int) -> float:
    return ((snowflake >> 22) + DISCORD_EPOCH_MS) / 1000


@lru_cache(maxsize=4)
def _unix_time(header: str) -> float:
    return parsedate_to_datetime(header).timestamp()
