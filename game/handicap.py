"""A staggered start: how long each racer waits so that all are expected at the finish together.

A person's race is taken to be some reading and then taps at their own pace, which includes their ping.
The course is in view during a wait, so reading and waiting overlap.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import ceil
from statistics import fmean, median

from game.course import TimeLimits

RECENT_RACES = 20
"""How many of a person's races are looked at."""
FEWEST_TAPS = 5
"""A race with fewer says too little about a person's pace."""
READING_TAPS = 2
"""Reading the course takes about as long as this many taps."""
FASTEST_SHARE = 1 / 4
"""Only a person's fastest races count, so that losing a few on purpose changes little."""
USUAL_TO_FASTEST = 1.08
"""How much slower than in those races a person usually is."""
RACES_FOR_WINS, FREE_WINS, PACE_AFTER_A_WIN = 10, 2, 0.92
"""Someone who keeps winning is faster than their times say, perhaps because they ease off at the end."""
RIVALS_LAG = 1.08
"""The rival never fumbles, so it is timed to arrive a little after the people."""
WIDEST_PACE_RATIO = 3
"""Nobody counts as slower than this many times the fastest, so that one dawdler cannot stall the rest."""
LATECOMER_PACE_MS = 400
"""Quicker than anyone is expected to be."""
LONGEST_WAIT_SHARE = 1 / 5
"""Of the mode's time limit."""


@dataclass(frozen=True, slots=True)
class Spread:
    """How far paces differ in a mode: between one person's races, and between people."""

    usual_to_fastest: float = USUAL_TO_FASTEST
    widest_pace_ratio: float = WIDEST_PACE_RATIO


TAPPING = Spread()
THINKING = Spread(usual_to_fastest=1.25, widest_pace_ratio=8)
"""Whoever solves a puzzle during their wait has only the tapping left, and so shows a far quicker pace."""


@dataclass(frozen=True, slots=True)
class PastRace:
    """One person's part in a race of the same mode and controls."""

    taps: int
    last_tap_ms: int
    finished: bool
    start_ms: int = 0
    won_handicap: bool = False
    """Whether they won it with a handicap, against other people."""

    @property
    def pace_ms(self) -> float:
        """The time for each tap, counted from the end of their reading or their wait, whichever was later."""
        after_reading = self.last_tap_ms / (READING_TAPS + self.taps)
        after_waiting = (self.last_tap_ms - self.start_ms) / self.taps
        return min(after_reading, after_waiting)


@dataclass(frozen=True, slots=True)
class Waits:
    """Milliseconds from when the course is shown, in multiples of 100."""

    people: dict[int, int] = field(default_factory=dict)
    """By user id."""
    rival_ms: int = 0
    latecomer_ms: int = 0
    """For anyone who joins after these were worked out."""


def work_out_waits(
    recent: Mapping[int, Sequence[PastRace]],
    rival_time_ms: int | None,
    limits: TimeLimits,
    spread: Spread = TAPPING,
) -> Waits:
    """`recent` has everyone's races, newest first, by user id. `rival_time_ms` includes no wait."""
    known = {user_id: _usual_pace_ms(races, spread) for user_id, races in recent.items() if races}
    if not known:
        return Waits(dict.fromkeys(recent, 0))
    newcomers_pace = median(known.values())
    paces = {user_id: known.get(user_id, newcomers_pace) for user_id in recent}
    taps = _usual_taps([race for races in recent.values() for race in races])
    longest_ms = limits.total_ms * LONGEST_WAIT_SHARE
    fastest = min(paces.values())
    slowest = min(max(paces.values()), fastest * spread.widest_pace_ratio)
    finish_ms = min((READING_TAPS + taps) * slowest, longest_ms + taps * fastest)

    def as_wait(spare_ms: float) -> int:
        return int(round(max(0, min(spare_ms, longest_ms)), -2))

    def wait_at(pace_ms: float) -> int:
        needs_all_the_time = (READING_TAPS + taps) * pace_ms >= finish_ms
        return 0 if needs_all_the_time else as_wait(finish_ms - taps * pace_ms)

    return Waits(
        people={user_id: wait_at(pace) for user_id, pace in paces.items()},
        rival_ms=0 if rival_time_ms is None else as_wait(finish_ms * RIVALS_LAG - rival_time_ms),
        latecomer_ms=wait_at(min(fastest, LATECOMER_PACE_MS)),
    )


def _usual_pace_ms(races: Sequence[PastRace], spread: Spread) -> float:
    paces = sorted(race.pace_ms for race in races)
    fastest = fmean(paces[: ceil(len(paces) * FASTEST_SHARE)])
    wins = sum(race.won_handicap for race in races[:RACES_FOR_WINS])
    return fastest * spread.usual_to_fastest * PACE_AFTER_A_WIN ** max(0, wins - FREE_WINS)


def _usual_taps(races: Sequence[PastRace]) -> float:
    """What a course takes these people, wrong turns included. Until one has finished, the most yet made."""
    finishes = [race.taps for race in races if race.finished]
    return median(finishes) if finishes else max(race.taps for race in races)
