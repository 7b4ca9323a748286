"""Deliberative layer, first step: which sixth of the cave is most worth going to."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from math import ceil

from game.cave.planner import walking_distances
from game.cave.thought import ZoneScore
from game.cave.world import Cave
from game.grid import Cell, manhattan

ZONE_ROWS, ZONE_COLUMNS = 2, 3

# A score is in turns: what a zone's gems are worth, less what getting them costs and risks.
PER_GEM = 3.0
PER_CELL_FROM_AGENT = 1.0
PER_CELL_FROM_EXIT = 0.5
PER_ENEMY = 1.0
PER_ENEMY_ON_THE_WAY = 0.5

Zone = tuple[int, int]
"""Row and column among the zones."""


@dataclass(frozen=True, slots=True)
class ScoredZone:
    zone: Zone
    score: float
    gems: list[Cell]
    """Nearest first."""


def zone_of(cave: Cave, cell: Cell) -> Zone:
    return cell[0] * ZONE_ROWS // cave.height, cell[1] * ZONE_COLUMNS // cave.width


def rank_zones(cave: Cave, passed_over: Iterable[Cell] = ()) -> list[ScoredZone]:
    """The zones that hold gems, best first."""
    from_agent, from_exit = walking_distances(cave, cave.position), walking_distances(cave, cave.exit)
    gems: dict[Zone, list[Cell]] = {}
    for gem in sorted(cave.gem_cells.difference(passed_over), key=lambda cell: (from_agent[cell], cell)):
        gems.setdefault(zone_of(cave, gem), []).append(gem)
    enemies = Counter(zone_of(cave, enemy.cell) for enemy in cave.enemies)
    scored = [
        ScoredZone(zone, _worth(cave, found, from_agent, from_exit) - _risk(cave, zone, enemies), found)
        for zone, found in gems.items()
    ]
    return sorted(scored, key=lambda zone: -zone.score)


def zone_scores(cave: Cave, ranked: list[ScoredZone]) -> tuple[ZoneScore, ...]:
    """Every zone with its extent, in reading order."""
    scores = {zone.zone: zone.score for zone in ranked}
    return tuple(
        ZoneScore(rows, columns, scores.get((row, column)))
        for row, rows in enumerate(_split(cave.height, ZONE_ROWS))
        for column, columns in enumerate(_split(cave.width, ZONE_COLUMNS))
    )


@cache
def _split(length: int, parts: int) -> list[range]:
    return [range(ceil(length * part / parts), ceil(length * (part + 1) / parts)) for part in range(parts)]


def _worth(cave: Cave, gems: list[Cell], from_agent: dict[Cell, int], from_exit: dict[Cell, int]) -> float:
    """That of the best number of a zone's gems to take, so that a stray one does not spoil the rest."""
    worths = []
    walk, last = from_agent[gems[0]], gems[0]
    for taken, gem in enumerate(gems[: max(1, cave.gems_needed - cave.gems)], 1):
        walk += max(manhattan(last, gem), from_agent[gem] - from_agent[last])
        last = gem
        # The exit matters little with an empty bag, and fully for the last gem.
        filled = (cave.gems + taken) / max(1, cave.gems_needed)
        worths.append(
            PER_GEM * taken - PER_CELL_FROM_AGENT * walk - PER_CELL_FROM_EXIT * filled * from_exit[gem]
        )
    return max(worths)


def _risk(cave: Cave, zone: Zone, enemies: Counter[Zone]) -> float:
    on_the_way = _hostility(zone_of(cave, cave.position), zone, enemies)
    return PER_ENEMY * enemies[zone] + PER_ENEMY_ON_THE_WAY * on_the_way


def _hostility(start: Zone, goal: Zone, enemies: Counter[Zone]) -> int:
    """The enemies in the zones between two zones, by the quietest direct way."""
    row, column = start
    around = (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)
    onward = [zone for zone in around if zone != goal and manhattan(zone, goal) < manhattan(start, goal)]
    return min((enemies[zone] + _hostility(zone, goal, enemies) for zone in onward), default=0)
