"""A person's result in a daily puzzle."""

from dataclasses import dataclass

from game.daily_course import DailyFinish, DailyScore

TAP_WEIGHT = 100_000_000
"""A ranking sorts by one number: the taps times this, plus the milliseconds. No run lasts this many."""


def unpack_score(packed: int) -> DailyScore:
    """Read a score from the number by which a ranking sorted it."""
    taps, time_ms = divmod(packed, TAP_WEIGHT)
    return DailyScore(taps, time_ms)


@dataclass(frozen=True, slots=True)
class DailyResult:
    """A counted attempt that is over, and how it compares with those in all locations."""

    day: int
    guild_id: int
    race_id: int
    finish: DailyFinish | None
    is_ranked: bool
    others: int
    beaten_others: int
    streak: int
    too_quick: bool
    in_server: bool
    """Whether it was run in a server. It may be shown somewhere else."""
