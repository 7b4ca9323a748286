"""How long a maze takes to generate."""

import time

from benchmarks.figures import milliseconds
from game.maze.generator import BIG, STANDARD, generate_maze

SEEDS = 10_000


def main() -> None:
    for band in STANDARD, BIG:
        took = []
        for seed in range(SEEDS):
            start = time.perf_counter()
            generate_maze(seed, band)
            took.append(time.perf_counter() - start)
        print(f"{band.size}×{band.size}, {SEEDS:,} seeds: {milliseconds(took, 50, 99)}")


if __name__ == "__main__":
    main()
