"""What a race is part of. The event tells the race how to run, so that a race need not ask which it is in."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import ClassVar, NamedTuple

from game.modes import Kind


class Entry(Enum):
    """How people get into a race, and how it starts."""

    LOBBY = auto()
    NEXT_ROUND = auto()
    """A short lobby, which the last round's racers are in already."""
    FIXED = auto()
    """The entrants alone, who get a moment to arrive."""
    COUNTDOWN = auto()
    """One person, with no lobby."""
    AT_ONCE = auto()
    """One person, whose first frame is the course."""

    @property
    def is_open(self) -> bool:
        """Whether anyone may join, even late, and the first to come is its host."""
        return self in (Entry.LOBBY, Entry.NEXT_ROUND)

    @property
    def wait_s(self) -> int:
        return {Entry.LOBBY: 20, Entry.NEXT_ROUND: 5, Entry.FIXED: 10}.get(self, 0)


class Boards(Enum):
    """The messages that an event is shown on."""

    CHANNEL = auto()
    """A public message. A channel has one of these at a time."""
    SOLO = auto()
    """One person's private board, with nothing beside it."""
    CROWD = auto()
    """A solo board among very many in a channel, which leaves the channel's edits to a standing message."""
    STANDING = auto()
    """A public message that is mostly idle. It takes no channel, and does not count as a race."""

    @property
    def are_private(self) -> bool:
        return self in (Boards.SOLO, Boards.CROWD)


class Wins(NamedTuple):
    user_id: int | None
    """None for the agent."""
    name: str
    wins: int


@dataclass(frozen=True)
class Event:
    id: int | None = None
    """Stored with each of its races: that of its first race, its cup or its challenge."""
    entry: Entry = Entry.LOBBY
    boards: Boards = Boards.CHANNEL
    round: int = 1
    rounds: int = 1
    """The races that follow each other unasked, on the same messages."""
    follows: int | None = None
    """The id of the race whose Rematch opened it."""
    expected: Mapping[int, str] = field(default_factory=dict)
    """That race's people, by user id. The lobby closes as soon as they are all in."""
    tally: tuple[Wins, ...] = ()
    """Best first."""

    kind: ClassVar[Kind | None] = None
    """How its races are scored, unless that is for the racers to choose."""
    is_named_by_buttons: ClassVar[bool] = False
    """Whether a race's buttons hold the event's id, to find it by after a restart."""


class SingleRace(Event):
    pass


class RematchChain(Event):
    """A race that adds to the tally of the one that it follows."""

    is_named_by_buttons = True


class Series(Event):
    is_named_by_buttons = True


@dataclass(frozen=True)
class DailyRun(Event):
    entry: Entry = Entry.COUNTDOWN
    boards: Boards = Boards.SOLO
    kind = Kind.DAILY


class CupRace(Event):
    is_named_by_buttons = True


@dataclass(frozen=True)
class QualifyingRun(CupRace):
    entry: Entry = Entry.AT_ONCE
    boards: Boards = Boards.CROWD
    kind = Kind.CUP_RUN


@dataclass(frozen=True)
class CupFinal(CupRace):
    entry: Entry = Entry.FIXED
    boards: Boards = Boards.STANDING
    kind = Kind.CUP_FINAL


@dataclass(frozen=True)
class ChallengeRun(Event):
    entry: Entry = Entry.COUNTDOWN
    boards: Boards = Boards.SOLO
    kind = Kind.CHALLENGE
    is_named_by_buttons = True


_BY_KIND = {event.kind: event for event in (DailyRun, QualifyingRun, CupFinal, ChallengeRun)}


def event_of(kind: Kind, event_id: int | None, rounds: int = 1) -> Event:
    """The event that a stored race or a button names. A chain cannot be told from its first race."""
    return _BY_KIND.get(kind, Series if rounds > 1 else SingleRace)(event_id, rounds=rounds)
