"""Skill ratings, from the order in which people finish. The agent plays no part."""

import math
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from openskill.models import PlackettLuce

from bot.models.results import RaceRecord, RacerRecord
from game.race import MAX_PEOPLE

MIN_POINTS = 100
_MODEL = PlackettLuce(limit_sigma=True)
_UNFINISHED = MAX_PEOPLE + 2
_LEFT = MAX_PEOPLE + 3
SET_ASIDE = MAX_PEOPLE + 4
"""The finish of someone who was banned, or too quick, before any person had beaten them. The others are rated
as if that racer had left, and their own rating does not move."""


class Skill(NamedTuple):
    """The model's estimate of a person's skill, and how unsure it is."""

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
    order = {racer: _finish(racer, record) for racer in record.everyone if racer.user_id}
    return order if len(set(map(_rank, order.values()))) > 1 else {}


def _finish(racer: RacerRecord, record: RaceRecord) -> int:
    if racer.held_ms is not None:
        times = [one.time_ms for one in record.racers if one.user_id and one.time_ms is not None]
        return _LEFT if any(time_ms <= racer.held_ms for time_ms in times) else SET_ASIDE
    if racer.left:
        return SET_ASIDE if racer.sent_off else _LEFT
    return racer.place or _UNFINISHED


def _rank(finish: int) -> float:
    return float(min(finish, _LEFT))


def rate(skills: Sequence[Skill], finishes: Sequence[int], keeping_gains: Container[int] = ()) -> list[Skill]:
    """Return each person's skill after a race. The order in which people are listed makes no difference.

    The model can reward last place, so whoever left gains nothing, unless their index is in `keeping_gains`.
    """
    outcomes = [_rate_in_order(skills, ranks) for ranks in _orders(skills, finishes)]
    people = list(zip(skills, finishes, strict=True))
    after = []
    for person in people:
        alike = [index for index, other in enumerate(people) if other == person]
        after.append(_average([outcome[index] for outcome in outcomes for index in alike]))
    for index, before in enumerate(skills):
        has_gained = after[index].cautious > before.cautious and index not in keeping_gains
        if finishes[index] == SET_ASIDE or (finishes[index] == _LEFT and has_gained):
            after[index] = before
    return after


def _orders(skills: Sequence[Skill], finishes: Sequence[int]) -> Iterator[list[float]]:
    """Yield the ranks of a race, with those who share a place taking turns to be ahead of each other.

    Given the tie itself, the model can rate them below someone whom they beat. Those who did not finish
    stay tied, as stored races must always give the same figures.
    """
    sharing = Counter(finish for finish in finishes if finish < _UNFINISHED)
    by_skill = sorted(range(len(skills)), key=lambda index: skills[index])
    for turn in range(math.lcm(*sharing.values())):
        ranks = []
        for index, finish in enumerate(finishes):
            sharers = [other for other in by_skill if finishes[other] == finish]
            position = (sharers.index(index) + turn) % sharing.get(finish, 1)
            ranks.append(_rank(finish) * MAX_PEOPLE + position)  # the model reads only whole numbers
        yield ranks


def _rate_in_order(skills: Sequence[Skill], ranks: list[float]) -> list[Skill]:
    teams = _MODEL.rate([[_MODEL.rating(*skill)] for skill in skills], ranks=ranks)
    return [Skill(player.mu, player.sigma) for [player] in teams]


def _average(skills: Sequence[Skill]) -> Skill:
    return Skill(fmean(skill.mu for skill in skills), fmean(skill.sigma for skill in skills))
