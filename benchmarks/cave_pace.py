"""How often simulated players beat the cave agent.

They go to the nearest safe gem at an assumed 0.55, 0.85 or 1.3 s a tap. People may choose worse routes, and
win less.
"""

import argparse
import statistics
import time
from random import Random

from benchmarks.figures import milliseconds
from benchmarks.players import PLAYERS, route
from game.cave.course import RESTART
from game.course import Controls
from game.difficulty import DIFFICULTY_SETTINGS
from game.modes import MODES

CAVE = MODES["cave"]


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
    taps = [len(route(course, Controls.STEP)) for course in courses]
    player_times = {
        name: [player.tap_times_ms(count, rng)[-1] / 1000 for count in taps]
        for name, player in PLAYERS.items()
    }
    print(f"| Agent | Median time | Starts again | Beaten by {' | '.join(PLAYERS)} |")
    for difficulty in DIFFICULTY_SETTINGS:
        times, restarts = zip(*(agent_game(course, difficulty, rng) for course in courses), strict=True)
        beaten = [statistics.mean(map(float.__lt__, own, times)) for own in player_times.values()]
        shares = " | ".join(f"{share:.0%}" for share in [statistics.mean(restarts), *beaten])
        print(f"| {difficulty} | {statistics.median(times):.0f} s | {shares} |")


if __name__ == "__main__":
    main()
