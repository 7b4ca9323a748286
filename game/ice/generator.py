"""Rinks that take thought: rocks are scattered, and the treasure goes where it is hard to reach."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from random import Random

from game.grid import DIRECTIONS, Cell, manhattan
from game.ice.layout import Rink, clear_run

SIZE, ROCKS = 9, 15
TAPS = range(7, 10)
FEWEST_STOPS = 20
FEWEST_ROUTES, DETOUR_TAPS = 3, 3
"""So many routes visit no stop twice and take at most so many taps more than the best."""
GREEDY_PATIENCE = 3
"""Greed has failed once it has made this many times the fewest taps."""
CARELESS_TRIES = 8

_CELLS = [(row, column) for row in range(SIZE) for column in range(SIZE)]


def rink_par(seed: int) -> int:
    """The fewest taps on a seed's rink. It is settled first, so that a cup can ask without generating."""
    return Random(f"par {seed}").choice(TAPS)


def generate_rink(seed: int) -> Rink:
    rng = Random(seed)
    return next(rink for rink in draft_rinks(rng, rink_par(seed)) if _is_a_good_puzzle(rink, rng))


def draft_rinks(rng: Random, taps: int) -> Iterator[Rink]:
    """Scatter rocks without end, yielding rinks whose best route takes exactly `taps`."""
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
                run = clear_run(ice, stop, way)
                crossed.update(run)
                if run and run[-1] not in stops:
                    stops.add(run[-1])
                    ends.append(run[-1])
        frontier = ends
    return sorted(crossed - earlier)


def _is_a_good_puzzle(rink: Rink, rng: Random) -> bool:
    if len(rink.stops) < FEWEST_STOPS or rink.traps:
        return False
    if greed_arrives(rink) or any(greed_arrives(rink, rng) for _ in range(CARELESS_TRIES)):
        return False
    return _count_routes(rink, [rink.start], rink.fewest_taps + DETOUR_TAPS) >= FEWEST_ROUTES


def greed_arrives(rink: Rink, careless: Random | None = None) -> bool:
    return rink.target in islice(greedy_stops(rink, careless), GREEDY_PATIENCE * rink.fewest_taps)


def greedy_stops(rink: Rink, careless: Random | None = None) -> Iterator[Cell]:
    """Where heading for the treasure with no plan leads.

    Of the slides to the stops that it has visited least, greed takes the one that ends nearest the treasure.
    Careless greed takes any of them that ends nearer than it began, or failing that any of them.
    """

    def distance(cell: Cell) -> int:
        return manhattan(cell, rink.target)

    here, visits = rink.start, Counter([rink.start])
    while here != rink.target:
        fewest = min(visits[end] for end in rink.stops[here])
        ends = [end for end in rink.stops[here] if visits[end] == fewest]
        if careless:
            here = careless.choice([end for end in ends if distance(end) < distance(here)] or ends)
        else:
            here = min(ends, key=distance)
        visits[here] += 1
        yield here


def _count_routes(rink: Rink, so_far: list[Cell], taps_left: int) -> int:
    if so_far[-1] == rink.target:
        return 1
    return sum(
        _count_routes(rink, [*so_far, end], taps_left - 1)
        for end in rink.stops[so_far[-1]]
        if end not in so_far and rink.moves_to_target[end] < taps_left
    )
