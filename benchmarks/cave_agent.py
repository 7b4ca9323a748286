"""The cave agent, whole and with parts switched off, beside the baseline.

The baseline has the agent's own checks for death and traps. Turns are the mean of won games, and a comparison
uses the games that both won. The generator keeps only caves that Hard has won once, which favours Hard, so
unchecked drafts are the fairer test, though some cannot be won.

The targets for Hard are 99% wins, 10% fewer turns than the baseline, and 10 ms a decision at p99. Without the
look-ahead they are 97% wins, at most 10% more turns than the baseline, and fewer than with zones off.

The look-ahead was tuned on the competition's five reference levels, which are not part of this project, with
other seeds. The zones were tuned on other drafts, and on those levels mirrored, with the start and exit
moved. A zone's score sees one zone ahead, and not the walk to the next, so on some levels zones cost turns.
With the look-ahead they make no difference.
"""

import argparse
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

from benchmarks.cave_baseline import NearestSafeGem
from benchmarks.figures import percentile
from bot.errors import HostError
from bot.lab.games import new_game
from bot.lab.levels import generated_level, read_level
from bot.lab.trial import Tally, play
from game import CaveAgent
from game.cave.agent import Faculties
from game.cave.generator import draft_cave
from game.level import Level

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


def tally(new_agent, games):
    results = []
    for level in games:
        agent = new_agent()
        results.append(play(new_game(level), lambda game, agent=agent: agent.act(game.cave)))
    return Tally(results)


def compare(title, games, names):
    print(f"\n{title}, {len(games):,} games\n| Agent | Wins | Turns | Against the baseline | Decision p99 |")
    baseline = None
    for name in names:
        played = tally(AGENTS[name], games)
        baseline = baseline or played
        turns, change = played.mean_turns, turns_against(played, baseline)
        decision_ms = 1000 * percentile(played.decision_seconds, 99)
        print(
            f"| {name} | {played.wins / len(games):.1%} | {'-' if turns is None else f'{turns:.1f}'} "
            f"| {'-' if change is None else f'{change:+.1%}'} | {decision_ms:.1f} ms |",
            flush=True,
        )


def turns_against(own, other):
    """The share of turns more than the other's, over the games that both won."""
    pairs = zip(own.results, other.results, strict=True)
    both_won = [(one.turns, theirs.turns) for one, theirs in pairs if not one.loss and not theirs.loss]
    if not both_won:
        return None
    return sum(one for one, _ in both_won) / sum(theirs for _, theirs in both_won) - 1


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*", type=Path, help="level files")
    parser.add_argument("--games", type=int, default=100, help="games on each level file")
    parser.add_argument("--caves", type=int, default=1000, help="generated caves")
    parser.add_argument("--first-seed", type=int, default=FIRST_UNSEEN_SEED)
    options = parser.parse_args()
    first = options.first_seed
    try:
        levels = [read_level(path, "cave") for path in options.levels]
    except HostError as error:
        sys.exit(str(error))
    if levels:
        compare(
            "Level files",
            [replace(level, seed=first + n) for level in levels for n in range(options.games)],
            AGENTS,
        )
    if seeds := range(first, first + options.caves):
        compare("Generated caves", [generated_level("cave", seed + 1) for seed in seeds], AGENTS)
        drafts = [Level("cave", draft_cave(Random(seed)), seed) for seed in seeds]
        compare("Unchecked drafts", drafts, ["Baseline", "Hard"])


if __name__ == "__main__":
    main()
