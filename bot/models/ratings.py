"""Skill ratings, from the order in which people finish. The agent plays no part."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

from bot.models.results import RaceRecord, RacerRecord
from game.race import MAX_PEOPLE

MIN_POINTS = 100
_MODEL = PlackettLuce(limit_sigma=True)
_UNFINISHED, _LEFT = MAX_PEOPLE + 2, MAX_PEOPLE + 3


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def cautious(self) -> float:
        return self.mu - 3 * self.sigma

    @property
    def points(self) -> int:
        """The cautious estimate, scaled so that a newcomer has 1000."""
        return max(MIN_POINTS, round(1000 + 40 * self.cautious))


def finishing_order(record: RaceRecord) -> dict[RacerRecord, int]:
    """The people with their finish, lowest best; empty if they all tie or the race's kind is not rated."""
    if not record.header.settings.kind.rated:
        return {}
    people = [racer for racer in record.everyone if racer.user_id and racer.held_ms is None]
    order = {racer: racer.place or (_LEFT if racer.left else _UNFINISHED) for racer in people}
    return order if len(set(order.values())) > 1 else {}


def rate(skills: Sequence[Skill], finishes: Sequence[int], keeping_gains: Container[int] = ()) -> list[Skill]:
    """The model can reward last place, so whoever left gains nothing, but for those at the given indices."""
    teams = _MODEL.rate([[_MODEL.rating(*skill)] for skill in skills], ranks=list(map(float, finishes)))
    after = [Skill(player.mu, player.sigma) for [player] in teams]
    for index, before in enumerate(skills):
        if (
            finishes[index] == _LEFT
            and index not in keeping_gains
            and after[index].cautious > before.cautious
        ):
            after[index] = before
    return after
