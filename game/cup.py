"""A cup: qualifying rounds on private boards, then a final for the best eight and divisions for the rest.

Times are Unix seconds.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property, lru_cache
from itertools import count
from random import Random
from typing import NamedTuple, Self

from game.daily import SECONDS_PER_DAY
from game.divisions import FINAL
from game.modes import MODES
from game.points import Score, ranked, standings
from game.race import MAX_PEOPLE

MIN_ENTRANTS = 2
MAX_ENTRANTS = 200
DEFAULT_ROUNDS = 3
MAX_ROUNDS = 10
FINALISTS = MAX_PEOPLE
PLAY_WITHIN_S = 60
HOST_PLAYS_WITHIN_S = 20
"""A host is entered unasked, and may only be organising."""
ARRIVE_WITHIN_S = 180
"""For round 1 of a cup that has called its entrants."""
LONG_WAIT_S = 300
"""After this long in a lobby, people are no longer watching it."""
BREAK_S = 8
CHECK_IN_WITHIN_S = 45
DIVISIONS_WITHIN_S = 45
"""From the end of the final. The divisions open as it begins."""
DIVISIONS_RESUME_WITHIN_S = 600
LAPSES_AFTER_S = SECONDS_PER_DAY
HOST_AWAITED_S = 15 * 60
ABANDONED_AFTER_S = 30 * 60
"""A contested cup that has stood still for this long gets one last call, and then frees its channel."""


class CupPhase(StrEnum):
    LOBBY = "lobby"
    ROUND = "round"
    BREAK = "break"
    CHECK_IN = "check-in"
    """Lasts until a final has a champion, so that an interrupted one is played again."""
    DIVISIONS = "divisions"
    """There is a champion, and some division has runs to come."""
    WON = "won"
    CANCELLED = "cancelled"
    LAPSED = "lapsed"
    UNCONTESTED = "uncontested"
    """Too few people finished a run for there to be a final."""

    @property
    def has_champion(self) -> bool:
        return self in {CupPhase.DIVISIONS, CupPhase.WON}

    @property
    def over(self) -> bool:
        return self in {CupPhase.WON, CupPhase.CANCELLED, CupPhase.LAPSED, CupPhase.UNCONTESTED}


_LENGTHS_S = {
    CupPhase.ROUND: PLAY_WITHIN_S,
    CupPhase.BREAK: BREAK_S,
    CupPhase.CHECK_IN: CHECK_IN_WITHIN_S,
    CupPhase.DIVISIONS: DIVISIONS_WITHIN_S,
}


class CupRun(NamedTuple):
    user_id: int
    round: int
    done: bool
    """False while it is under way, and for good if it was interrupted and not played again."""
    time_ms: int | None = None
    too_quick: bool = False


@dataclass(frozen=True)
class Cup:
    rounds: int
    deadline: int
    phase: CupPhase = CupPhase.LOBBY
    round: int = 0
    entrants: tuple[int, ...] = ()
    """User ids, in order of arrival."""
    checked_in: frozenset[int] = frozenset()
    runs: tuple[CupRun, ...] = ()
    first_deadline: int | None = field(default=None, compare=False)
    """That of the phase before it was prolonged."""
    was_contested: bool = False
    """It stays so whatever becomes of the runs, or a loser could end the cup by deleting theirs."""
    host_id: int | None = None
    starts_at: int | None = None
    """If it is scheduled. Its lobby's deadline is then the latest at which it may still start."""
    called_at: int = 0
    """When it began, if that called its entrants."""
    divisions: Mapping[int, int] = field(default_factory=dict, hash=False)
    """By user id, from the moment that a final begins."""
    banned: frozenset[int] = frozenset()
    """They are in no standings, but the others keep the points for having beaten them."""
    anonymous: frozenset[int] = frozenset()
    """The seats of those who have deleted their data. They keep their rank, but nobody waits for them."""

    @property
    def lapses_at(self) -> int:
        """A day after it last moved on. Coming back to it does not put that off."""
        if self.phase is CupPhase.LOBBY:
            return self.deadline
        return (self.first_deadline or self.deadline) + LAPSES_AFTER_S

    @property
    def stalled_at(self) -> int:
        """When its lobby opened, or when its phase first ran out of time."""
        return self.lapses_at - LAPSES_AFTER_S

    @property
    def is_abandoned(self) -> bool:
        """Whether it lapses at its deadline, unless somebody plays or checks in by then.

        No player may cancel a contested cup, so this is how one ends that nobody wants to finish. Coming back
        always gives the phase its whole time first, so an outage alone ends none.
        """
        is_unplayed = self.phase is CupPhase.ROUND and not self.done
        has_no_finalist = self.phase is CupPhase.CHECK_IN and not self.finalists
        has_stood_still = self.deadline >= self.stalled_at + ABANDONED_AFTER_S
        return (is_unplayed or has_no_finalist) and has_stood_still and self.is_contested

    def host_awaited_until(self, host_seen_at: int | None) -> int:
        """From then on an entrant may take over. A cup that is moving on by itself does not miss its host.

        None stands for a host who cannot come back.
        """
        if host_seen_at is None:
            return self.stalled_at
        return max(host_seen_at, self.stalled_at) + HOST_AWAITED_S

    @property
    def is_contested(self) -> bool:
        finishers = {run.user_id for run in self.runs if run.time_ms is not None}
        return self.was_contested or len(finishers) >= MIN_ENTRANTS

    @cached_property
    def standings_as_played(self) -> list[Score]:
        """With the runs that are done so far in the current round, and with anyone who is banned."""
        return self._standings_after(self.round)

    @cached_property
    def standings(self) -> list[Score]:
        return ranked(score for score in self.standings_as_played if score.racer not in self.banned)

    @property
    def rounds_closed(self) -> int:
        return self.round - (self.phase is CupPhase.ROUND)

    @cached_property
    def settled_standings(self) -> list[Score]:
        """Without a round that is open, in which each further run changes everyone's points."""
        scores = self._standings_after(self.rounds_closed)
        return ranked(score for score in scores if score.racer not in self.banned)

    def _standings_after(self, round: int) -> list[Score]:
        done = sorted(
            (run for run in self.runs if run.done), key=lambda run: (run.time_ms or math.inf, run.user_id)
        )
        rounds = [
            {run.user_id: run.time_ms for run in done if run.round == number}
            for number in range(1, round + 1)
        ]
        return standings(rounds, equal_times_tie=True)

    @cached_property
    def done(self) -> frozenset[int]:
        """Those who have had their attempt at the current round."""
        return frozenset(run.user_id for run in self.runs if run.round == self.round and run.done)

    @cached_property
    def awaited(self) -> list[int]:
        """Those for whom the round stays open. Whoever missed the last one may play, but is not awaited."""
        recent = {run.user_id for run in self.runs if run.round >= self.round - 1}
        due = (one for one in self.entrants if one not in self.done and one not in self.anonymous)
        return [one for one in due if self.round == 1 or one in recent]

    def has_played(self, user_id: int) -> bool:
        """Return whether someone has begun a run in any round, and so has a stake in how the cup ends."""
        return any(run.user_id == user_id for run in self.runs)

    def run_of(self, user_id: int) -> CupRun | None:
        """In the current round."""
        return next((run for run in self.runs if run.user_id == user_id and run.round == self.round), None)

    @cached_property
    def division_runs(self) -> dict[int, CupRun]:
        """By user id. They are stored as one more round."""
        return {run.user_id: run for run in self.runs if run.round > self.rounds}

    @cached_property
    def awaited_in_divisions(self) -> frozenset[int]:
        if self.phase not in (CupPhase.CHECK_IN, CupPhase.DIVISIONS):
            return frozenset()
        done = {user_id for user_id, run in self.division_runs.items() if run.done}
        dealt = frozenset(one for one, division in self.divisions.items() if division != FINAL)
        return dealt - done - self.banned - self.anonymous

    @property
    def round_to_play(self) -> int:
        return self.rounds + 1 if self.divisions else self.round

    def awaits_until(self, user_id: int) -> int:
        """For someone who is awaited."""
        may_only_organise = self.round == 1 and user_id == self.host_id and not self.run_of(user_id)
        return self.deadline - (self._length_s - HOST_PLAYS_WITHIN_S if may_only_organise else 0)

    @property
    def due_at(self) -> int:
        """When the phase ends if nobody else taps."""
        if self.phase is CupPhase.ROUND and self.done:
            return max(map(self.awaits_until, self.awaited), default=0)
        return 0 if self.phase is CupPhase.DIVISIONS and not self.awaited_in_divisions else self.deadline

    @property
    def favourites(self) -> list[int]:
        """Those for whom the check-in stays open."""
        return [score.racer for score in self.standings if score.racer not in self.anonymous][:FINALISTS]

    @property
    def finalists(self) -> list[int]:
        """The best of those who have checked in."""
        return [score.racer for score in self.standings if score.racer in self.checked_in][:FINALISTS]

    def may_play(self, user_id: int, now: float) -> bool:
        in_a_round = self.phase is CupPhase.ROUND and now < self.deadline and user_id not in self.done
        return in_a_round or user_id in self.awaited_in_divisions

    def may_check_in(self, user_id: int) -> bool:
        """From the end of one's last run. Anyone with a run may, as a reserve."""
        has_qualified = self.phase is CupPhase.ROUND and self.round == self.rounds and user_id in self.done
        has_run = any(score.racer == user_id for score in self.standings)
        return has_qualified or (self.phase is CupPhase.CHECK_IN and has_run)

    def final_is_due(self, now: float) -> bool:
        if self.phase is not CupPhase.CHECK_IN:  # first, as ranking everyone after each run is slow
            return False
        return bool(self.finalists) and (now >= self.deadline or self.finalists == self.favourites)

    def started(self, now: float) -> Self:
        return self._entering(CupPhase.ROUND, now, round=1)

    def needs_call(self, now: float) -> bool:
        """Whether starting now would find its entrants looking elsewhere."""
        return self.starts_at is not None or now >= self.deadline - LAPSES_AFTER_S + LONG_WAIT_S

    def called(self, now: float) -> Self:
        """Started, with time for its entrants to arrive."""
        return replace(self, called_at=int(now)).started(now)

    def advanced(self, now: float, racing: bool = False) -> Self:
        """The same cup, unless a phase is over. A round waits while anyone is `racing`."""
        is_time = now >= self.due_at
        match self.phase:
            case CupPhase.LOBBY if is_time:
                return replace(self, phase=CupPhase.LAPSED)
            case CupPhase.ROUND | CupPhase.CHECK_IN if is_time and not racing and self.is_abandoned:
                return replace(self, phase=CupPhase.LAPSED)
            case CupPhase.ROUND if self.done and is_time and not racing:
                is_last = self.round == self.rounds
                after = self._entering(CupPhase.CHECK_IN if is_last else CupPhase.BREAK, now, self.round)
                return after.advanced(now)
            case CupPhase.CHECK_IN if not self.is_contested:
                return replace(self, phase=CupPhase.UNCONTESTED)
            case CupPhase.BREAK if is_time:
                return self._entering(CupPhase.ROUND, now, self.round + 1)
            case CupPhase.DIVISIONS if is_time and not racing:
                return replace(self, phase=CupPhase.WON)
        return self

    def resumed(self, now: float) -> Self:
        """After a restart or a pause, the phase gets its whole time again."""
        if self.phase not in _LENGTHS_S:
            return self.advanced(now)
        if self.phase is CupPhase.DIVISIONS:
            is_recent = now < self.deadline + DIVISIONS_RESUME_WITHIN_S
            return self.prolonged(now) if is_recent else replace(self, phase=CupPhase.WON)
        return replace(self, phase=CupPhase.LAPSED) if now >= self.lapses_at else self.prolonged(now)

    def prolonged(self, now: float) -> Self:
        """The phase gets its whole time again, as a fault may have kept people from playing."""
        if self.phase not in _LENGTHS_S:
            return self
        deadline = max(self.deadline, int(now) + self._length_s)
        return replace(self, deadline=deadline, first_deadline=self.first_deadline or self.deadline)

    @property
    def _length_s(self) -> int:
        is_arrival = self.called_at and (self.phase, self.round) == (CupPhase.ROUND, 1)
        return ARRIVE_WITHIN_S if is_arrival else _LENGTHS_S[self.phase]

    def _entering(self, phase: CupPhase, now: float, round: int) -> Self:
        entered = replace(self, phase=phase, round=round, first_deadline=None)
        return replace(entered, deadline=int(now) + entered._length_s)


def run_limit_ms(mode: str) -> int:
    """Short of a race's own limit, as everyone waits for the slowest."""
    return 3 * MODES[mode].limits.grace_ms


@lru_cache(maxsize=256)
def course_layout(mode: str, cup_seed: int, round: int, attempt: int) -> tuple[str, int]:
    """The layout and its seed. Someone who has seen a round's course gets another with the same par."""
    seeds = (Random(f"{cup_seed} {round} {number}").getrandbits(63) for number in count())
    seed = next(seeds)
    par = MODES[mode].par(seed)
    spares = (spare for spare in seeds if MODES[mode].par(spare) == par)
    for _ in range(attempt):
        seed = next(spares)
    return MODES[mode].generate(seed).layout, seed
