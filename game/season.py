"""A season: eight cups, of which a person's best six count."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

CUPS_IN_A_SEASON, CUPS_THAT_COUNT = 8, 6


class CupPlace(NamedTuple):
    user_id: int
    place: int
    points: int
    won_division: bool = False

    @property
    def field(self) -> int:
        """How many took a place, or would have but for being too quick."""
        return self.place + self.points - 1


class SeasonScore(NamedTuple):
    rank: int
    user_id: int
    points: int
    places: tuple[int, ...]
    """Best first."""


class Turn(NamedTuple):
    """Which cup of which season, both counted from 1."""

    season: int
    cup: int

    @classmethod
    def numbered(cls, number: int) -> "Turn":
        season, cup = divmod(number - 1, CUPS_IN_A_SEASON)
        return cls(season + 1, cup + 1)

    @property
    def ends_season(self) -> bool:
        return self.cup == CUPS_IN_A_SEASON


def season_points(place: int, field: int) -> int:
    """As in a round: one point, and one more for each person behind."""
    return field - place + 1


def season_table(places: Iterable[CupPlace]) -> list[SeasonScore]:
    """Best first. Level points go to the better best place, then the better second best, and so on."""
    by_person: defaultdict[int, list[CupPlace]] = defaultdict(list)
    for one in places:
        by_person[one.user_id].append(one)
    scores = sorted((_score(user_id, own) for user_id, own in by_person.items()), key=_merit)
    table: list[SeasonScore] = []
    for position, score in enumerate(scores, 1):
        is_level = bool(table) and _merit(table[-1]) == _merit(score)
        table.append(score._replace(rank=table[-1].rank if is_level else position))
    return table


def _score(user_id: int, places: list[CupPlace]) -> SeasonScore:
    best = sorted((one.points for one in places), reverse=True)[:CUPS_THAT_COUNT]
    return SeasonScore(0, user_id, sum(best), tuple(sorted(one.place for one in places)))


def _merit(score: SeasonScore) -> tuple[float, ...]:
    return -score.points, *score.places, float("inf")  # any place is better than none
