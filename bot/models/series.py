"""Races that belong together: the rounds of a series, or a race and its rematches."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from bot.models.results import RaceRecord, Receipt
from game.points import Score, standings

MAX_ROUNDS = 10
AGENT_ID = 0
"""Stands for the agent where people have their user ids."""


@dataclass(frozen=True, slots=True)
class Series:
    id: int
    """That of its first race."""
    rounds: int = 1
    earlier: tuple[RaceRecord, ...] = ()
    """The rounds so far. A single race has here the ones that it is a rematch of."""
    receipts: tuple[Receipt, ...] = ()
    """Of the rounds so far."""

    @property
    def round(self) -> int:
        return len(self.earlier) + 1 if self.rounds > 1 else 1


class Contender(NamedTuple):
    score: Score
    seat: int
    name: str


def score_table(records: Iterable[RaceRecord]) -> list[Contender]:
    """Best first. A round in which nobody tapped is left out, so the agent gains nothing by it."""
    played = [one for one in records if any(racer.user_id and racer.inputs for racer in one.everyone)]
    rounds = [{racer.user_id or AGENT_ID: racer.time_ms for racer in one.everyone} for one in played]
    latest = {racer.user_id or AGENT_ID: racer for one in played for racer in one.everyone}
    return [
        Contender(score, latest[score.racer].seat, latest[score.racer].name) for score in standings(rounds)
    ]
