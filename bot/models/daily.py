"""A person's daily maze."""

from dataclasses import dataclass

from game.daily import Medal


@dataclass(frozen=True, slots=True)
class DailyResult:
    """A counted attempt. The time and taps are None if it was abandoned."""

    day: int
    guild_id: int
    race_id: int
    time_ms: int | None
    extra_taps: int | None
    medal: Medal
    is_ranked: bool
    others: int
    slower_others: int
    streak: int
    too_quick: bool = False
    in_server: bool = True
    """Where it was run, which need not be where it is shown."""
