"""The rounds of a series so far, and the points that they give."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from bot.models.results import RaceRecord, RacerRecord, Receipt, SaveState
from game.points import Finish, Score, score_event

MAX_ROUNDS = 10
AGENT_ID = 0
"""Stands for the agent where people have their user ids."""


class Round(NamedTuple):
    """A round that is over, as it was raced."""

    record: RaceRecord
    receipt: Receipt


class Scorecard(NamedTuple):
    """A series' earlier rounds, and what the database has of them now."""

    earlier: tuple[Round, ...]
    stored: Mapping[int, RaceRecord | None]
    """The latest reading of each saved round, by race id. It is None for one that is void or deleted."""

    def counted(self, round: Round) -> RaceRecord | None:
        """Give a round as it counts, if it does: as it was raced, until the database has it."""
        if round.receipt.state is SaveState.WIPED:
            return None
        return self.stored.get(round.record.header.id, round.record)


class Contender(NamedTuple):
    """A racer's line in a series' standings."""

    score: Score
    seat: int
    name: str


def score_table(records: Iterable[RaceRecord]) -> list[Contender]:
    """Add up the rounds' points, best first."""
    rounds = [{racer.user_id or AGENT_ID: racer for racer in record.everyone} for record in records]
    latest = {racer_id: racer for played in rounds for racer_id, racer in played.items()}
    scores = score_event({racer_id: _finish(racer) for racer_id, racer in one.items()} for one in rounds)
    return [Contender(score, latest[score.racer].seat, latest[score.racer].name) for score in scores]


def _finish(racer: RacerRecord) -> Finish | None:
    return Finish(racer.place, racer.time_ms or 0, racer.score or 0) if racer.place else None
