"""Rinks that take thought: rocks are scattered, and the treasure goes where it is hard to reach."""

from collections.abc import Iterator
from random import Random

from game.grid import DIRECTIONS, Cell, manhattan
from game.ice.layout import Rink

SIZE, ROCKS = 9, 15
TAPS = range(7, 10)
FEWEST_STOPS = 20
FEWEST_ROUTES, DETOUR_TAPS = 3, 3
"""So many routes visit no stop twice and take at most so many taps more than the best."""
GREEDY_PATIENCE = 2
"""Heading greedily for the treasure must fail for this many times the fewest taps."""

_CELLS = [(row, column) for row in range(SIZE) for column in range(SIZE)]


def rink_par(seed: int) -> int:
    """The fewest taps on a seed's rink. It is settled first, so that a cup can ask without generating."""
    return Random(f"par {seed}").choice(TAPS)


def generate_rink(seed: int) -> Rink:
    return next(rink for rink in _drafts(Random(seed), rink_par(seed)) if _is_a_good_puzzle(rink))


def _drafts(rng: Random, taps: int) -> Iterator[Rink]:
    while True:
        start, *rocks = rng.sample(_CELLS, 1 + ROCKS)
        ice = frozenset(_CELLS).difference(rocks)
        if spots := _first_crossed_by_tap(taps, start, ice):
            yield Rink(SIZE, SIZE, ice, start, rng.choice(spots))


def _first_crossed_by_tap(taps: int, start: Cell, ice: frozenset[Cell]) -> list[Cell]:
    """The cells on which a treasure would take exactly this many taps."""
    crossed, stops, frontier = {start}, {start}, [start]
    for _ in range(taps):
        earlier, ends = set(crossed), []
        for stop in frontier:
            for way in DIRECTIONS:
                end = stop
                while (onward := way.of(end)) in ice:
                    crossed.add(end := onward)
                if end not in stops:
                    stops.add(end)
                    ends.append(end)
        frontier = ends
    return sorted(crossed - earlier)


def _is_a_good_puzzle(rink: Rink) -> bool:
    if len(rink.stops) < FEWEST_STOPS or rink.traps:
        return False
    best = rink.moves_to_target[rink.start]
    if _greed_arrives(rink, GREEDY_PATIENCE * best):
        return False
    return _count_routes(rink, [rink.start], best + DETOUR_TAPS) >= FEWEST_ROUTES


def _greed_arrives(rink: Rink, taps: int) -> bool:
    """Greed takes the slide that ends nearest the treasure, and goes back to a stop only if it must."""
    visited = [rink.start]
    while visited[-1] != rink.target and len(visited) <= taps:
        ends = rink.stops[visited[-1]]
        visited.append(min(ends, key=lambda end: (visited.count(end), manhattan(end, rink.target))))
    return visited[-1] == rink.target


def _count_routes(rink: Rink, so_far: list[Cell], taps_left: int) -> int:
    if so_far[-1] == rink.target:
        return 1
    return sum(
        _count_routes(rink, [*so_far, end], taps_left - 1)
        for end in rink.stops[so_far[-1]]
        if end not in so_far and rink.moves_to_target[end] < taps_left
    )
