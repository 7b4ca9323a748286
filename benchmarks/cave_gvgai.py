"""Hard in the engine of the General Video Game AI competition, on its game Boulder Chase.

It needs a JDK and a checkout of GAIGResearch/GVGAI (measured at e58ff65), which is not part of this project.
The standard games are the competition's five levels with the seeds 100 to 139. The agent and the adapter hold
nothing about any level. They were tuned on those levels with the seeds 1,000 to 1,059, and on our own drafts.

The engine's rules are not ours: turning takes a tick, enemies and boulders glide, a touch kills, and nine
gems open the exit. Each tick is rounded to a cave, in which the agent chooses its goal, route and action.
A guard then checks that action by the engine's movement. It puts another in its place only if that is surer
to survive the next 20 ticks, to keep the exit open or to leave room to dodge, in that order. Neither uses the
engine's forward model or its random numbers.

A decision is the CPU time from reading a tick to having its key. As in the competition, a key that takes
over 40 ms is dropped, and one that takes over 50 ms loses the game. The target is 95% of the games.
"""

import argparse
import statistics
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.figures import milliseconds
from benchmarks.gvgai.adapter import Adapter
from benchmarks.gvgai.engine import DECISION_LIMIT, LEVELS, EngineError, play, running
from game.cave.generator import draft_cave

TARGET = 0.95


def report(engine, title, games, guarded):
    """Plays these pairs of a level and a seed, and returns the results."""
    adapters = [Adapter(seed, guarded) for _, seed in games]
    results = [play(engine, *game, adapter) for game, adapter in zip(games, adapters, strict=True)]
    wins = [result.ticks for result in results if result.won]
    lost = [str(seed) for (_, seed), result in zip(games, results, strict=True) if not result.won]
    overruled = sum(adapter.overruled for adapter in adapters) / sum(adapter.actions for adapter in adapters)
    ticks = f"{statistics.median(wins):.0f}" if wins else "-"
    print(
        f"| {title} | {len(wins)} of {len(games)} | {ticks} | {overruled:.1%} | {' '.join(lost)} |",
        flush=True,
    )
    return results


def measure(options, folder):
    seeds, results = range(options.first_seed, options.first_seed + options.games), []
    if options.drafts:
        for seed in seeds:
            (folder / f"{seed}.txt").write_text(draft_cave(Random(seed)))
        rows = {"Drafts": [(folder / f"{seed}.txt", seed) for seed in seeds]}
    else:
        rows = {f"Level {number}": [(level, seed) for seed in seeds] for number, level in enumerate(LEVELS)}
    with running(options.checkout, folder) as engine:
        print("| Games | Wins | Median ticks of a win | Actions overruled | Seeds lost |")
        for title, games in rows.items():
            results += report(engine, title, games, not options.no_guard)
    return results


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("checkout", type=Path, help="the folder of GAIGResearch/GVGAI")
    parser.add_argument("--games", type=int, default=40, help="games on each level, or drafts")
    parser.add_argument("--first-seed", type=int, default=100)
    parser.add_argument("--drafts", action="store_true", help="play our unchecked drafts, one for each seed")
    parser.add_argument("--no-guard", action="store_true", help="let every action of the agent's stand")
    options = parser.parse_args()
    if options.games < 1:
        parser.error("--games must be at least 1")
    try:
        with TemporaryDirectory() as folder:
            results = measure(options, Path(folder))
    except EngineError as error:
        sys.exit(str(error))
    wins, times = (
        sum(result.won for result in results),
        [t for result in results for t in result.decision_times],
    )
    late = sum(time > DECISION_LIMIT for time in times)
    print(f"{wins} of {len(results)} won")
    print(f"{len(times):,} decisions, {late} late: {milliseconds(times, 50, 99, 100)}")
    if wins < TARGET * len(results) and not (options.drafts or options.no_guard):
        sys.exit(f"That is below the target of {TARGET:.0%}.")


if __name__ == "__main__":
    main()
