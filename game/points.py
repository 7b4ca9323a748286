"""Points over several rounds, for series and cups."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

Round = Mapping[int, int | None]
"""By racer, everyone who took part: their time in milliseconds, or None if they did not finish.

Finishers are listed in the order in which they finished.
"""


class Finish(NamedTuple):
    place: int
    time_ms: int
    gold: int = 0


@dataclass(frozen=True, slots=True)
class Score:
    racer: int
    points: int = 0
    wins: int = 0
    finishes: int = 0
    time_ms: int = 0
    """Over the rounds that they finished."""
    gained: int = 0
    """The points from the latest round."""
    rank: int = 0
    """Racers who are level on everything share a rank."""
    gold: int = 0
    """Over the hunts that they finished."""

    @property
    def merit(self) -> tuple[int, ...]:
        """Lower is better. Level points are settled by wins, then finishes, then the total time or gold."""
        return -self.points, -self.wins, -self.finishes, self.time_ms, -self.gold


def standings(rounds: Iterable[Round], *, equal_times_tie: bool = False) -> list[Score]:
    """For rounds that have times but no places."""
    return score_event(_placed(played, equal_times_tie) for played in rounds)


def score_event(rounds: Iterable[Mapping[int, Finish | None]]) -> list[Score]:
    """Best first. A finish is worth one point, and one more for each other racer who was not ahead.

    Only first place is a win, even if whoever took it is no longer listed.
    """
    scores: dict[int, Score] = {}
    for played in rounds:
        scores = {racer: replace(score, gained=0) for racer, score in scores.items()}
        scores |= {racer: Score(racer) for racer in played if racer not in scores}
        finishes = {racer: finish for racer, finish in played.items() if finish}
        places = sorted(finish.place for finish in finishes.values())
        for racer, finish in finishes.items():
            score, points = scores[racer], len(played) - bisect_left(places, finish.place)
            scores[racer] = Score(
                racer,
                score.points + points,
                score.wins + (finish.place == 1),
                score.finishes + 1,
                score.time_ms + finish.time_ms,
                gained=points,
                gold=score.gold + finish.gold,
            )
    return ranked(scores.values())


def ranked(scores: Iterable[Score]) -> list[Score]:
    """Best first, each with its rank among these."""
    table: list[Score] = []
    for position, score in enumerate(sorted(scores, key=lambda score: score.merit), 1):
        is_level = bool(table) and table[-1].merit == score.merit
        table.append(replace(score, rank=table[-1].rank if is_level else position))
    return table


def _placed(played: Round, equal_times_tie: bool) -> dict[int, Finish | None]:
    placed: dict[int, Finish | None] = dict.fromkeys(played)
    first_with: dict[int, int] = {}
    times = ((racer, time_ms) for racer, time_ms in played.items() if time_ms is not None)
    for place, (racer, time_ms) in enumerate(times, 1):
        placed[racer] = Finish(first_with.setdefault(time_ms, place) if equal_times_tie else place, time_ms)
    return placed
