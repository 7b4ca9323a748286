"""A race as it is stored, and what storing it reveals."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Self

from bot.models.anonymous import ANONYMOUS_NAME, is_alias
from bot.models.daily import DailyResult
from game.course import Input
from game.daily_course import DailyCourse
from game.modes import RaceSettings
from game.race import AGENT_SEAT, Outcome, Race, Racer


@dataclass(frozen=True, slots=True)
class RaceHeader:
    """What is fixed about a race from its start."""

    id: int
    guild_id: int
    settings: RaceSettings
    seed: int
    started_at: int
    """Unix seconds."""
    event_id: int | None = None
    """The first race of the series, rematch chain or cup that this one belongs to."""
    in_chat: bool = False
    """Whether `guild_id` is a private chat's channel id."""


@dataclass(frozen=True, slots=True)
class RacerRecord:
    """One racer's part in a stored race. The agent and a ghost have no `user_id`."""

    seat: int
    user_id: int | None
    name: str
    place: int | None
    time_ms: int | None
    steps: int
    beat_agent: bool
    left: bool
    inputs: tuple[Input, ...]
    start_ms: int = 0
    """Their wait in a handicap race, which `time_ms` includes."""
    held_ms: int | None = None
    """The time of a finish that was too quick to count, until a moderator restores it."""
    sent_off: bool = False
    """Whether they left because of a ban, before they were beaten."""
    score: int | None = None
    """Their gold in a hunt, which has no times."""

    @property
    def is_anonymous(self) -> bool:
        """Whether it is the seat of someone who has deleted their data. It has a result, but no taps."""
        return is_alias(self.user_id)

    @classmethod
    def of(cls, racer: Racer, race: Race) -> Self:
        return cls(
            racer.seat,
            racer.user_id,
            racer.name,
            racer.place,
            racer.time_ms,
            racer.run.steps,
            race.beat_rival(racer),
            racer.left,
            tuple(racer.inputs),
            racer.start_ms,
            racer.held_ms,
            racer.sent_off,
        )


@dataclass(frozen=True, slots=True)
class RaceRecord:
    """A race as it is stored, during or after play."""

    header: RaceHeader
    layout: str
    outcome: Outcome | None
    racers: tuple[RacerRecord, ...]
    """Those who can no longer change: the finishers, or everyone once the race has ended."""
    unsettled: tuple[RacerRecord, ...] = ()
    """The others as they stand, so that a crash cannot undo their defeat."""
    stopped_by: int | None = None
    """The seat of the racer who stopped it."""
    entered_by: Mapping[int, int] = field(default_factory=dict, compare=False)
    """By user id, the interaction with which they entered, where that is not the race's own. Not stored."""
    log: str | None = None
    """Everyone's moves in a hunt, by seat. No racer's own inputs could replay it."""

    @property
    def everyone(self) -> tuple[RacerRecord, ...]:
        """All racers, settled or not."""
        return self.racers + self.unsettled

    @property
    def moving_agent(self) -> RacerRecord | None:
        """The agent, if it raced and got as far as its first move."""
        return next((racer for racer in self.racers if racer.seat == AGENT_SEAT and racer.inputs), None)

    @property
    def daily_course(self) -> DailyCourse:
        """Its course with the daily puzzle's rules for scoring, if it was a daily run."""
        return DailyCourse(self.header.settings.mode, self.header.seed, self.layout)

    @property
    def is_decided(self) -> bool:
        """Whether it counts even for those who were still racing when it ended."""
        stopped_after_leaving = self.outcome is Outcome.STOPPED and any(one.left for one in self.everyone)
        return (
            self.outcome is Outcome.TIME_UP or stopped_after_leaving or any(one.place for one in self.racers)
        )

    def cup_place(self, racer: RacerRecord) -> int | None:
        """Return a finisher's place in a cup's final, where the agent takes none."""
        people = self.as_if_without({None}).racers
        return next((one.place for one in people if one.seat == racer.seat), None)

    def as_if_without(self, user_ids: Container[int | None]) -> Self:
        """Return the race without these racers; those who finished behind them move up.

        None stands for the agent or a ghost.
        """
        staying = [one for one in self.racers if one.user_id not in user_ids]
        unsettled = tuple(one for one in self.unsettled if one.user_id not in user_ids)
        return replace(self, racers=self._placed_again(staying), unsettled=unsettled)

    def with_held_runs_counted(self) -> Self:
        """Return the race with each held run in the place that its time earned. Those behind move down."""
        return replace(self, racers=self._placed_again([self._counted(one) for one in self.racers]))

    def anonymised(self, aliases: Mapping[int, int]) -> Self:
        """Return the race with an anonymous seat for each of these user ids. No result changes."""

        def seated(racer: RacerRecord) -> RacerRecord:
            if racer.user_id is None or racer.user_id not in aliases:
                return racer
            return replace(racer, user_id=aliases[racer.user_id], name=ANONYMOUS_NAME, inputs=())

        racers = tuple(map(seated, self.racers))
        return replace(self, racers=racers, unsettled=tuple(map(seated, self.unsettled)))

    def _counted(self, racer: RacerRecord) -> RacerRecord:
        """Give a held run its time back, but no place yet."""
        if racer.held_ms is None:
            return racer
        agent = next((one for one in self.racers if one.seat == AGENT_SEAT), None)
        beat_agent = agent is not None and (agent.time_ms is None or racer.held_ms < agent.time_ms)
        return replace(racer, time_ms=racer.held_ms, beat_agent=beat_agent, held_ms=None)

    def _placed_again(self, racers: Sequence[RacerRecord]) -> tuple[RacerRecord, ...]:
        """The one way in which places change: finishers are taken out of the race, or added to it.

        Each place moves by the change ahead of it. Numbering them afresh would break shared places, and
        close the gaps that deletions left before there were anonymous seats.
        """
        seats = {one.seat for one in racers}
        taken_out = [one.place for one in self.racers if one.place and one.seat not in seats]
        added = [one for one in racers if one.time_ms is not None and not one.place]

        def arrival(racer: RacerRecord) -> tuple[int, bool, int]:
            return racer.time_ms or 0, not racer.place, racer.seat

        def placed(racer: RacerRecord) -> RacerRecord:
            if not racer.place and racer not in added:
                return racer
            ahead = [one.place for one in self.racers if one.place and arrival(one) < arrival(racer)]
            place = racer.place or 1 + max(ahead, default=0)
            up = sum(other < place for other in taken_out)
            down = sum(arrival(other) < arrival(racer) for other in added)
            return replace(racer, place=place - up + down)

        return tuple(map(placed, racers))

    @classmethod
    def of(cls, header: RaceHeader, race: Race) -> Self:
        settled = race.standings() if race.outcome else race.finishers
        racers = tuple(RacerRecord.of(racer, race) for racer in settled)
        unsettled = tuple(RacerRecord.of(one, race) for one in race.racers if one not in settled)
        return cls(header, race.course.layout, race.outcome, racers, unsettled)


@dataclass(frozen=True, slots=True)
class Winner:
    """The racer by whom a list names a race."""

    seat: int
    name: str
    time_ms: int | None
    too_quick: bool = False
    score: int | None = None


@dataclass(frozen=True, slots=True)
class RaceSummary:
    """Enough to tell a race from its neighbours in a list."""

    id: int
    settings: RaceSettings
    started_at: int
    winner: Winner | None


@dataclass(frozen=True, slots=True)
class Best:
    """A server's record time, and who set it."""

    name: str
    time_ms: int


@dataclass(frozen=True, slots=True)
class SaveResult:
    """How a finished race compares with the server's other races of its mode and difficulty."""

    earlier_best_ms: dict[int, int] = field(default_factory=dict)
    """By user id, for the finishers who have finished before."""
    server_best: Best | None = None
    hidden: frozenset[int] = frozenset()
    """The user ids of racers whom a moderator has hidden, and who set no server record."""
    ratings: dict[int, tuple[int, int]] = field(default_factory=dict)
    """By seat: the points before and after."""
    daily: DailyResult | None = None
    levels: dict[int, tuple[int, int]] = field(default_factory=dict)
    """By seat: the level before and after, for those who beat the rival or lost to it."""
    erased: frozenset[int] = frozenset()
    """The user ids of racers who have deleted their data since they entered. Their seats are anonymous."""
    wiped: bool = False
    """Whether the location has been reset since the race opened, so that none of it was stored."""


class SaveState(Enum):
    """How far the saving of a race has got."""

    SAVING = auto()
    RETRYING = auto()
    SAVED = auto()
    FAILED = auto()
    WIPED = auto()


@dataclass(slots=True)
class Receipt:
    """How much of a race is safely stored. Only that much may be shown as final."""

    state: SaveState = SaveState.SAVING
    seats: frozenset[int] = frozenset()
    save_result: SaveResult = field(default_factory=SaveResult)
