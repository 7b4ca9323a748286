"""A race and its standings, on any course. Times are milliseconds since the course was shown."""

import math
from collections import deque
from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Generic, Protocol, TypeVar

from game.course import Controls, Course, Input, ModeRun, RivalMove, Run, TimeLimits

MAX_PEOPLE = 8
AGENT_SEAT = 0
GHOST_SEAT = MAX_PEOPLE + 1
AGENT_NAME = "Agent"
"""As it is stored. Screens translate it."""
PEOPLES_SEATS = range(1, MAX_PEOPLE + 1)
QUICKEST_PACE_MS = 200
"""For each tap of a whole run. A client sends no tap before the last is answered, so no thumb beats this."""


class RaceFull(Exception):
    """Every seat is taken."""


class Outcome(StrEnum):
    """How a race ended."""

    COMPLETE = "complete"
    """Every person finished or left."""
    TIME_UP = "time up"
    STOPPED = "stopped"
    INTERRUPTED = "interrupted"


@dataclass(eq=False, slots=True)
class Racer(Generic[ModeRun]):
    """A person or the rival in a race, with a run of their own."""

    seat: int
    user_id: int | None
    name: str
    run: ModeRun
    inputs: list[Input] = field(default_factory=list)
    place: int | None = None
    time_ms: int | None = None
    left: bool = False
    start_ms: int = 0
    """A handicap: until then their moves are ignored."""
    latest_move: int = 0
    """Its number among all the moves of the race."""
    held_ms: int | None = None
    """The time of a finish that was too quick to count, and so took no place."""
    sent_off: bool = False
    """Whether they left because of a ban, before they were beaten."""

    @property
    def racing(self) -> bool:
        """Whether they have yet to get home or leave."""
        return self.place is None and self.held_ms is None and not self.left

    @property
    def has_moved(self) -> bool:
        return bool(self.inputs)

    @property
    def is_home(self) -> bool:
        return self.run.finished


@dataclass(frozen=True, slots=True)
class Rival:
    """The agent, or a recording of a person. One with no moves stays out of the race."""

    moves: Sequence[RivalMove]
    name: str = AGENT_NAME
    seat: int = AGENT_SEAT
    controls: Controls = Controls.STEP


class Ranked(Protocol):
    """A racer, live or stored."""

    @property
    def user_id(self) -> int | None: ...

    @property
    def place(self) -> int | None: ...

    @property
    def left(self) -> bool: ...

    @property
    def held_ms(self) -> int | None: ...


AnyRacer = TypeVar("AnyRacer", bound=Ranked)


def in_order(racers: Iterable[AnyRacer], run_of: Callable[[AnyRacer], Run]) -> list[AnyRacer]:
    """Sort racers: finishers by place, the rest by progress, then held runs, and last those who left.

    People who are level come ahead of the rival, in the order given, but first those who have set off.
    """

    def rank(one: AnyRacer) -> tuple[float, ...]:
        run = run_of(one)
        is_held = one.held_ms is not None
        return one.place or math.inf, one.left, is_held, -run.progress, not one.user_id, not run.steps

    return sorted(racers, key=rank)


def free_seat(wanted: int | None, taken: Container[int | None]) -> int:
    """Choose the wanted seat if it is free, and otherwise the first that is."""
    return next(seat for seat in (wanted, *PEOPLES_SEATS) if seat and seat not in taken)


class Race(Generic[ModeRun]):
    """People, and a rival whose moves are due at fixed times."""

    def __init__(self, course: Course, controls: Controls, limits: TimeLimits, rival: Rival) -> None:
        self.course = course
        self.controls = controls
        self.people: dict[int, Racer[ModeRun]] = {}
        self.rival: Racer[ModeRun] = self._new_racer(rival.seat, None, rival.name, rival.controls)
        self.rival_note = "ready"
        self.finishers: list[Racer[ModeRun]] = []
        self.deadline_ms = limits.total_ms
        self.outcome: Outcome | None = None
        self.now_ms = 0
        """How far it has been advanced."""
        self.quickest_pace_ms = 0
        self._moves_played = 0
        self.grace_ms = limits.grace_ms
        self.rival_hurries = True
        """Whether the rival's finish, like a person's, leaves the others only `grace_ms`."""
        self._rival_moves = deque(rival.moves)
        self._rival_controls = rival.controls
        self._rivals = [self.rival] if rival.moves else []

    @property
    def racers(self) -> list[Racer[ModeRun]]:
        """The people, and then the rival if it races."""
        return [*self.people.values(), *self._rivals]

    @property
    def next_event_ms(self) -> int:
        """When `advance` next has something to do."""
        starts = [person.start_ms for person in self.people.values() if self.must_wait(person)]
        rivals_next_ms = self._rival_moves[0].at_ms if self._rival_moves else self.deadline_ms
        return min([rivals_next_ms, self.deadline_ms, *starts])

    def join(self, user_id: int, name: str, seat: int | None = None, start_ms: int = 0) -> Racer:
        """Add a person, in the seat that they ask for if it is free. Raises RaceFull."""
        if user_id not in self.people:
            if len(self.people) >= MAX_PEOPLE:
                raise RaceFull
            seat = free_seat(seat, [person.seat for person in self.people.values()])
            self.people[user_id] = self._new_racer(seat, user_id, name, self.controls)
            self.people[user_id].start_ms = start_ms
        return self.people[user_id]

    def set_time_limit(self, total_ms: int) -> None:
        """Change the time limit, before the start. Extra time is not lost to someone else's finish."""
        self.grace_ms += max(0, total_ms - self.deadline_ms)
        self.deadline_ms = total_ms

    def must_wait(self, racer: Racer) -> bool:
        """Tell whether a racer's handicap has yet to run out."""
        return racer.start_ms > self.now_ms

    def delay_rival(self, start_ms: int) -> None:
        """Put off all of the rival's moves by this long, before the start."""
        self.rival.start_ms = start_ms
        self._rival_moves = deque(move._replace(at_ms=move.at_ms + start_ms) for move in self._rival_moves)

    def rival_time_ms(self) -> int | None:
        """Work out when the rival finished, or would have done had the race gone on."""
        run = self.course.new_run(self._rival_controls)
        moves = [RivalMove(*given) for given in self.rival.inputs]
        moves += self._rival_moves
        for move in moves:
            run.play(move.action)
        return moves[-1].at_ms if run.finished else None

    def advance(self, now_ms: int) -> None:
        """Play the rival's moves that are due, each at its own time, and end the race if time is up."""
        self.now_ms = now_ms
        moves = self._rival_moves
        while not self.outcome and moves and moves[0].at_ms <= min(now_ms, self.deadline_ms):
            move = moves.popleft()
            self.rival_note = move.note
            self._apply(self.rival, Input(move.at_ms, move.action))
        if now_ms >= self.deadline_ms:
            self.end(Outcome.TIME_UP)

    def play(self, racer: Racer, action: str, now_ms: int) -> None:
        """Apply a person's input. The rival catches up first, so a late timer cannot change who wins."""
        self.advance(now_ms)
        if not self.outcome and racer.racing and not self.must_wait(racer):
            self._apply(racer, Input(now_ms, action))
            self._end_if_everyone_is_done()

    def leave(self, racer: Racer, now_ms: int) -> None:
        """Take out a racer who gives up."""
        self.advance(now_ms)
        if not self.outcome and racer.racing:
            racer.left = True
            self._end_if_everyone_is_done()

    def send_off(self, racer: Racer, now_ms: int) -> None:
        """Take a banned racer out. It is a defeat, like leaving, only if they have been beaten already.

        That is by a person or, for someone who races alone, by the rival.
        """
        self.advance(now_ms)
        if not self.outcome and racer.racing:
            is_alone = len(self.people) == 1
            racer.sent_off = not any(one.user_id or is_alone for one in self.finishers)
            self.leave(racer, now_ms)

    def stop(self, stopper: Racer | None, now_ms: int) -> None:
        """End the race early. Someone who stops it while racing gives up, so that it spares no defeat."""
        self.advance(now_ms)
        if not self.outcome and stopper and stopper.racing:
            stopper.left = True
        self.end(Outcome.STOPPED)

    def end(self, outcome: Outcome) -> None:
        """End the race, unless it has ended already."""
        self.outcome = self.outcome or outcome

    def standings(self) -> list[Racer[ModeRun]]:
        """List the racers, best first."""
        return in_order(self.racers, lambda racer: racer.run)

    def leaders(self) -> list[Racer]:
        """List the winner, or everyone who shares the lead."""
        if self.finishers:
            return self.finishers[:1]
        progress = {racer: racer.run.progress for racer in self.racers if racer.racing}
        best = max(progress.values(), default=0)
        return [racer for racer in progress if progress[racer] == best]

    def beat_rival(self, racer: Racer) -> bool:
        """Tell whether a person got home ahead of the rival."""
        if racer is self.rival or racer.place is None or not self._rivals:
            return False
        return self.rival.place is None or racer.place < self.rival.place

    def _new_racer(self, seat: int, user_id: int | None, name: str, controls: Controls) -> Racer:
        return Racer(seat, user_id, name, self.course.new_run(controls))

    def _apply(self, racer: Racer, given: Input) -> None:
        racer.run.play(given.action)
        racer.inputs.append(given)
        self._moves_played += 1
        racer.latest_move = self._moves_played
        if not racer.run.finished:
            return
        if racer.user_id and given.at_ms - racer.start_ms < self.quickest_pace_ms * len(racer.inputs):
            racer.held_ms = given.at_ms
        else:
            self.finishers.append(racer)
            racer.place = len(self.finishers)
            racer.time_ms = given.at_ms
            if racer.user_id or self.rival_hurries:
                self.deadline_ms = min(self.deadline_ms, given.at_ms + self.grace_ms)

    def _end_if_everyone_is_done(self) -> None:
        if not any(person.racing for person in self.people.values()):
            self.end(Outcome.COMPLETE)
