"""How long 10,000 mazes of each size, and 500 rinks, take to generate. A maze's target is 5 ms at p99."""

import time
from functools import partial

from benchmarks.figures import milliseconds
from game.ice.generator import generate_rink
from game.maze.generator import BIG, STANDARD, generate_maze

GENERATORS = [
    ("Maze", partial(generate_maze, band=STANDARD), 10_000),
    ("Big maze", partial(generate_maze, band=BIG), 10_000),
    ("Ice", generate_rink, 500),
]
"""Each with the number of seeds to time."""


def main() -> None:
    for label, generate, seeds in GENERATORS:
        took = []
        for seed in range(seeds):
            start = time.perf_counter()
            generate(seed)
            took.append(time.perf_counter() - start)
        print(f"{label}, {seeds:,} seeds: {milliseconds(took, 50, 99)}")


if __name__ == "__main__":
    main()
