"""A cup: qualifying rounds on private boards, then a final for the best eight. Times are Unix seconds."""

import math
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property, lru_cache
from itertools import count
from random import Random
from typing import NamedTuple, Self

from game.daily import SECONDS_PER_DAY
from game.modes import MODES
from game.points import Score, standings
from game.race import MAX_PEOPLE

MIN_ENTRANTS, MAX_ENTRANTS = 2, 200
DEFAULT_ROUNDS, MAX_ROUNDS = 3, 10
FINALISTS = MAX_PEOPLE
PLAY_WITHIN_S = 60
HOST_PLAYS_WITHIN_S = 20
"""A host is entered unasked, and may only be organising."""
BREAK_S = 8
CHECK_IN_WITHIN_S = 45
LAPSES_AFTER_S = SECONDS_PER_DAY
HOST_AWAITED_S = 15 * 60


class CupPhase(StrEnum):
    LOBBY = "lobby"
    ROUND = "round"
    BREAK = "break"
    CHECK_IN = "check-in"
    """Lasts until a final has a champion, so that an interrupted one is played again."""
    WON = "won"
    CANCELLED = "cancelled"
    LAPSED = "lapsed"
    UNCONTESTED = "uncontested"
    """Too few people finished a run for there to be a final."""

    @property
    def over(self) -> bool:
        return self in {CupPhase.WON, CupPhase.CANCELLED, CupPhase.LAPSED, CupPhase.UNCONTESTED}


_LENGTHS_S = {CupPhase.ROUND: PLAY_WITHIN_S, CupPhase.BREAK: BREAK_S, CupPhase.CHECK_IN: CHECK_IN_WITHIN_S}


class CupRun(NamedTuple):
    user_id: int
    round: int
    done: bool
    """False while it is under way, and for good if it was interrupted and not played again."""
    time_ms: int | None = None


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

    @property
    def lapses_at(self) -> int:
        """A day after it last moved on. Coming back to it does not put that off."""
        if self.phase is CupPhase.LOBBY:
            return self.deadline
        return (self.first_deadline or self.deadline) + LAPSES_AFTER_S

    def host_awaited_until(self, host_seen_at: int | None) -> int:
        """From then on an entrant may take over. A cup that is moving on by itself does not miss its host.

        None stands for a host who cannot come back.
        """
        stalled_at = self.lapses_at - LAPSES_AFTER_S
        return stalled_at if host_seen_at is None else max(host_seen_at, stalled_at) + HOST_AWAITED_S

    @property
    def is_contested(self) -> bool:
        finishers = {run.user_id for run in self.runs if run.time_ms is not None}
        return self.was_contested or len(finishers) >= MIN_ENTRANTS

    @cached_property
    def standings(self) -> list[Score]:
        """With the runs that are done so far in the current round."""
        return self._standings_after(self.round)

    @property
    def rounds_closed(self) -> int:
        return self.round - (self.phase is CupPhase.ROUND)

    @cached_property
    def settled_standings(self) -> list[Score]:
        """Without a round that is open, in which each further run changes everyone's points."""
        return self._standings_after(self.rounds_closed)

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
        return [one for one in self.entrants if one not in self.done and (self.round == 1 or one in recent)]

    def run_of(self, user_id: int) -> CupRun | None:
        """In the current round."""
        return next((run for run in self.runs if run.user_id == user_id and run.round == self.round), None)

    def awaits_until(self, user_id: int) -> int:
        """For someone who is awaited."""
        may_only_organise = self.round == 1 and user_id == self.host_id and not self.run_of(user_id)
        return self.deadline - (PLAY_WITHIN_S - HOST_PLAYS_WITHIN_S if may_only_organise else 0)

    @property
    def due_at(self) -> int:
        """When the phase ends if nobody else taps."""
        if self.phase is CupPhase.ROUND and self.done:
            return max(map(self.awaits_until, self.awaited), default=0)
        return self.deadline

    @property
    def favourites(self) -> list[int]:
        """Those for whom the check-in stays open."""
        return [score.racer for score in self.standings[:FINALISTS]]

    @property
    def finalists(self) -> list[int]:
        """The best of those who have checked in."""
        return [score.racer for score in self.standings if score.racer in self.checked_in][:FINALISTS]

    def may_play(self, user_id: int, now: float) -> bool:
        return self.phase is CupPhase.ROUND and now < self.deadline and user_id not in self.done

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

    def advanced(self, now: float, racing: bool = False) -> Self:
        """The same cup, unless a phase is over. A round waits while anyone is `racing`."""
        is_time = now >= self.due_at
        match self.phase:
            case CupPhase.LOBBY if is_time:
                return replace(self, phase=CupPhase.LAPSED)
            case CupPhase.ROUND if self.done and is_time and not racing:
                is_last = self.round == self.rounds
                after = self._entering(CupPhase.CHECK_IN if is_last else CupPhase.BREAK, now, self.round)
                return after.advanced(now)
            case CupPhase.CHECK_IN if not self.is_contested:
                return replace(self, phase=CupPhase.UNCONTESTED)
            case CupPhase.BREAK if is_time:
                return self._entering(CupPhase.ROUND, now, self.round + 1)
        return self

    def resumed(self, now: float) -> Self:
        """After a restart or a pause, the phase gets its whole time again."""
        if self.phase not in _LENGTHS_S:
            return self.advanced(now)
        return replace(self, phase=CupPhase.LAPSED) if now >= self.lapses_at else self.prolonged(now)

    def prolonged(self, now: float) -> Self:
        """The phase gets its whole time again, as a fault may have kept people from playing."""
        if self.phase not in _LENGTHS_S:
            return self
        deadline = max(self.deadline, int(now) + _LENGTHS_S[self.phase])
        return replace(self, deadline=deadline, first_deadline=self.first_deadline or self.deadline)

    def _entering(self, phase: CupPhase, now: float, round: int) -> Self:
        return replace(
            self, phase=phase, round=round, deadline=int(now) + _LENGTHS_S[phase], first_deadline=None
        )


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
