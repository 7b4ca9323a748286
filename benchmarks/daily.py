"""The medals that a simulated solver wins on each weekday's rink, and what a rink costs to make.

The solver looks three slides ahead. If it sees the treasure, it takes the shortest way there. Otherwise it
makes the first slide of the plan that revisits the fewest stops and ends nearest the treasure, and looks
again. It never runs out of time. A second solver is the same but has no sense of direction, to show how much
the figures owe to that habit.

The grades were tuned on seeds below `FIRST_SEED`. Tune with `--first-seed 0`, to leave these unseen.
"""

import argparse
import calendar
import time
from collections import Counter
from collections.abc import Iterator
from random import Random

from benchmarks.figures import milliseconds
from game.daily import EXTRA_TAPS_ALLOWED, Medal, medal_for
from game.daily_rink import GRADES, generate_daily_rink
from game.grid import Cell, manhattan
from game.ice.layout import Rink

LOOKS_AHEAD = 3
FIRST_SEED = 2_000_000
RUNS_ON_A_RINK = 4


def plans_from(rink: Rink, route: list[Cell]) -> Iterator[list[Cell]]:
    """Yield each way to go on from `route` that is within sight and visits no stop twice."""
    for stop in rink.stops[route[-1]]:
        if stop not in route:
            plan = [*route, stop]
            yield plan
            if len(plan) <= LOOKS_AHEAD:
                yield from plans_from(rink, plan)


def next_stop(rink: Rink, here: Cell, visits: Counter[Cell], rng: Random, aims: bool) -> Cell:
    """Choose where the solver slides next."""

    def drawbacks(plan: list[Cell]) -> tuple[float, ...]:
        revisits = sum(visits[stop] for stop in plan[1:])
        distance = manhattan(plan[-1], rink.target) if aims else 0
        return -len(plan), revisits, distance, rng.random()

    plans = list(plans_from(rink, [here]))
    winning = [plan for plan in plans if plan[-1] == rink.target]
    chosen = min(winning, key=len) if winning else min(plans, key=drawbacks)
    return chosen[1]


def solve(rink: Rink, rng: Random, aims: bool) -> Medal:
    """Play a rink until it is solved or no medal is left."""
    here = rink.start
    visits = Counter([here])
    for taps in range(1, rink.fewest_taps + EXTRA_TAPS_ALLOWED[Medal.BRONZE] + 1):
        here = next_stop(rink, here, visits, rng, aims)
        visits[here] += 1
        if here == rink.target:
            return medal_for(taps - rink.fewest_taps)
    return Medal.NONE


def report(rinks: list[Rink], aims: bool) -> str:
    rng = Random(0)
    medals = Counter(solve(rink, rng, aims) for rink in rinks for _ in range(RUNS_ON_A_RINK))
    runs = medals.total()
    return f"gold {medals[Medal.GOLD] / runs:.0%}, some medal {1 - medals[Medal.NONE] / runs:.0%}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rinks", type=int, default=200, help="for each weekday")
    parser.add_argument("--first-seed", type=int, default=FIRST_SEED)
    options = parser.parse_args()
    for weekday, grade in enumerate(GRADES):
        rinks = []
        costs = []
        first_seed = options.first_seed + weekday * options.rinks
        for seed in range(first_seed, first_seed + options.rinks):
            began = time.process_time()
            rinks.append(generate_daily_rink(seed, weekday))
            costs.append(time.process_time() - began)
        print(
            f"{calendar.day_abbr[weekday]}, {grade.fewest_taps} taps: {report(rinks, aims=True)}. "
            f"Without direction: {report(rinks, aims=False)}. CPU for a rink: {milliseconds(costs, 50, 100)}",
            flush=True,
        )


if __name__ == "__main__":
    main()
