"""The daily puzzle's calendar, time limits, medals and streaks."""

from collections.abc import Iterable
from enum import IntEnum

SECONDS_PER_DAY = 86_400
WEEKDAY_OF_DAY_0 = 3
"""1 January 1970 was a Thursday."""
TIME_LIMIT_MS = 600_000
"""Discord lets a message be edited for 15 minutes after a tap, so even an untouched board gets its result."""
UNHURRIED_LIMIT_MS = 3_600_000
"""The limit on a text board. It only ends a run that has been abandoned."""


class Medal(IntEnum):
    """A medal, whose value is its number of stars."""

    NONE = 0
    BRONZE = 1
    SILVER = 2
    GOLD = 3


EXTRA_TAPS_ALLOWED = {Medal.GOLD: 0, Medal.SILVER: 2, Medal.BRONZE: 6}


def medal_for(extra_taps: int) -> Medal:
    """The medal for finishing in this many taps more than the fewest possible."""
    for medal, allowed in EXTRA_TAPS_ALLOWED.items():
        if extra_taps <= allowed:
            return medal
    return Medal.NONE


def time_limit_ms(reads_text: bool) -> int:
    """How long a person has for a run, which depends on whether their board is in words."""
    return UNHURRIED_LIMIT_MS if reads_text else TIME_LIMIT_MS


def day_of(unix_seconds: float) -> int:
    """The number of the UTC day, counted from 1970."""
    return int(unix_seconds // SECONDS_PER_DAY)


def weekday_of(day: int) -> int:
    """A day's place in the week, from 0 for Monday to 6 for Sunday."""
    return (day + WEEKDAY_OF_DAY_0) % 7


def streak(finished_days: Iterable[int], today: int) -> int:
    """Count the days in a row up to today, or up to yesterday while today's finish is still to come."""
    days = set(finished_days)
    last = today if today in days else today - 1
    length = 0
    while last - length in days:
        length += 1
    return length


def oldest_day_in_play(finished_days: Iterable[int], today: int) -> int:
    """The first day that can still be part of a streak.

    Yesterday does not count as missed yet, as a run that began before midnight may still finish.
    """
    days = set(finished_days)
    oldest = today - 1
    while oldest - 1 in days:
        oldest -= 1
    return oldest
