"""How often simulated players beat the cave agent. They go to the nearest safe gem, at assumed speeds."""

import argparse
import statistics
import time
from random import Random

from benchmarks.cave_baseline import NearestSafeGem
from benchmarks.figures import milliseconds
from game import DIFFICULTY_SETTINGS
from game.cave.course import RESTART
from game.course import Controls
from game.modes import MODES

PLAYERS = {"quick": (1, 0.55), "typical": (2, 0.85), "slow": (3, 1.3)}
"""Seconds to read the board, and per tap."""
READING_NOISE, TAP_NOISE = 0.25, 0.3
CAVE = MODES["cave"]
MAX_TAPS = 400


def taps_needed(course):
    run, player = course.new_run(Controls.STEP), NearestSafeGem()
    for taps in range(1, MAX_TAPS):
        run.play(RESTART if run.cave.over else player.act(run.cave))
        if run.finished:
            return taps
    return MAX_TAPS


def agent_game(course, difficulty, rng):
    """Its time in seconds, and whether it had to start again."""
    restarted = False
    for move in course.agent_moves(difficulty, rng):
        restarted |= move.action == RESTART
        if move.at_ms > CAVE.limits.total_ms:
            break
    return move.at_ms / 1000, restarted


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--caves", type=int, default=200)
    rng, courses, generating = Random(1), [], []
    for seed in range(parser.parse_args().caves):
        start = time.perf_counter()
        courses.append(CAVE.generate(seed))
        generating.append(time.perf_counter() - start)
    print(f"Generating a cave: {milliseconds(generating, 50, 99)}")
    taps = list(map(taps_needed, courses))
    player_times = {
        name: [
            reading * rng.lognormvariate(0, READING_NOISE)
            + sum(per_tap * rng.lognormvariate(0, TAP_NOISE) for _ in range(count))
            for count in taps
        ]
        for name, (reading, per_tap) in PLAYERS.items()
    }
    print(f"| Agent | Median time | Starts again | Beaten by {' | '.join(PLAYERS)} |")
    for difficulty in DIFFICULTY_SETTINGS:
        times, restarts = zip(*(agent_game(course, difficulty, rng) for course in courses), strict=True)
        beaten = [statistics.mean(map(float.__lt__, own, times)) for own in player_times.values()]
        shares = " | ".join(f"{share:.0%}" for share in [statistics.mean(restarts), *beaten])
        print(f"| {difficulty} | {statistics.median(times):.0f} s | {shares} |")


if __name__ == "__main__":
    main()
