"""Skill ratings, from the order in which people finish. The agent plays no part."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

from bot.models.results import RaceRecord, RacerRecord
from game.race import MAX_PEOPLE, Outcome

MIN_POINTS = 100
_MODEL = PlackettLuce(limit_sigma=True)
_UNFINISHED, _LEFT = MAX_PEOPLE + 2, MAX_PEOPLE + 3


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def points(self) -> int:
        """A cautious estimate, scaled so that a newcomer has 1000."""
        return max(MIN_POINTS, round(1000 + 40 * (self.mu - 3 * self.sigma)))


def finishing_order(record: RaceRecord) -> dict[RacerRecord, int]:
    """The people with their finish, lowest best; empty if the race says nothing about who is better."""
    people = [racer for racer in record.racers if racer.user_id]
    order = {racer: racer.place or (_LEFT if racer.left else _UNFINISHED) for racer in people}
    decided = record.outcome is not Outcome.INTERRUPTED or any(racer.place for racer in people)
    return order if decided and len(set(order.values())) > 1 else {}


def rate(skills: Sequence[Skill], finishes: Sequence[int]) -> list[Skill]:
    teams = [[_MODEL.rating(*skill)] for skill in skills]
    return [
        Skill(player.mu, player.sigma) for [player] in _MODEL.rate(teams, ranks=list(map(float, finishes)))
    ]
