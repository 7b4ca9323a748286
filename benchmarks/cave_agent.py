"""The cave agent, whole and with parts switched off, beside the baseline."""

import argparse
import statistics
import sys
import time
from functools import partial
from pathlib import Path
from random import Random

from benchmarks.cave_baseline import NearestSafeGem
from benchmarks.figures import percentile
from game import Cave, CaveAgent
from game.cave.agent import Faculties
from game.cave.generator import draft_cave, generate_cave

FIRST_UNSEEN_SEED = 1_000_000
"""The agent was tuned on lower seeds."""


def hard(**switches):
    return partial(CaveAgent, "hard", rng=Random(0), faculties=Faculties(**switches))


AGENTS = {
    "Baseline": NearestSafeGem,
    "Hard": hard(),
    "Hard, zones off": hard(zones=False),
    "Hard, reflexes off": hard(reflexes=False),
    "Hard, look-ahead off": hard(look_ahead=False),
    "Hard, look-ahead and zones off": hard(look_ahead=False, zones=False),
    "Hard, look-ahead and reflexes off": hard(look_ahead=False, reflexes=False),
}


def play(agent, level, seed, decisions):
    """The turns of a win, or None."""
    cave = Cave.parse(level, seed=seed)
    while not cave.over:
        start = time.perf_counter()
        action = agent.act(cave)
        decisions.append(time.perf_counter() - start)
        cave.step(action)
    return cave.turn if cave.won else None


def compare(title, games, names):
    print(f"\n{title}, {len(games):,} games\n| Agent | Wins | Turns | Against the baseline | Decision p99 |")
    baseline = None
    for name in names:
        decisions = []
        turns = [play(AGENTS[name](), level, seed, decisions) for level, seed in games]
        baseline = baseline or turns
        wins = list(filter(None, turns))
        both_won = [pair for pair in zip(turns, baseline, strict=True) if all(pair)]
        change = sum(own for own, _ in both_won) / (sum(base for _, base in both_won) or float("nan")) - 1
        print(
            f"| {name} | {len(wins) / len(games):.1%} | {statistics.fmean(wins or [float('nan')]):.1f} "
            f"| {change:+.1%} | {1000 * percentile(decisions, 99):.1f} ms |",
            flush=True,
        )


def read_level(path):
    try:
        level = path.read_text(encoding="utf-8")
        Cave.parse(level)
    except (OSError, ValueError) as error:
        sys.exit(f"{path}: {error}")
    return level


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*", type=Path, help="level files")
    parser.add_argument("--games", type=int, default=100, help="games on each level file")
    parser.add_argument("--caves", type=int, default=1000, help="generated caves")
    parser.add_argument("--first-seed", type=int, default=FIRST_UNSEEN_SEED)
    options = parser.parse_args()
    first = options.first_seed
    if levels := list(map(read_level, options.levels)):
        compare("Level files", [(level, first + n) for level in levels for n in range(options.games)], AGENTS)
    if seeds := range(first, first + options.caves):
        # The generator keeps caves that Hard won with their own seed, so the enemies get another here.
        compare("Generated caves", [(generate_cave(seed), seed + 1) for seed in seeds], AGENTS)
        compare(
            "Unchecked drafts", [(draft_cave(Random(seed)), seed) for seed in seeds], ["Baseline", "Hard"]
        )


if __name__ == "__main__":
    main()
