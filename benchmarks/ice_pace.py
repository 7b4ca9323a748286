"""How often simulated players beat the agent on ice, by thinking or by guessing.

A thinker reads, spends two taps' time on each slide of the best route (log-normal, sigma 0.4), and then taps
it. One plan in four goes wrong, which costs half that time again and three taps. A guesser plays careless
greed at full speed, and remembers every stop. Nobody can copy, as no board shows another racer's slides.

The target is that greed solves under 10% of the rinks within three times the fewest taps.
"""

import argparse
from itertools import islice
from random import Random
from statistics import fmean, median

from benchmarks.players import MAX_TAPS, PLAYERS, playing
from game.difficulty import DIFFICULTY_SETTINGS
from game.ice.generator import greed_arrives, greedy_stops
from game.modes import MODES


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rinks", type=int, default=500)
    rng, courses = Random(1), [MODES["ice"].generate(seed) for seed in range(parser.parse_args().rinks)]
    print(f"Careless greed solves {fmean(greed_arrives(course.rink, rng) for course in courses):.1%}")
    thinkers = {
        name: [playing("ice", player).tap_times_ms(course.rink.fewest_taps, rng)[-1] for course in courses]
        for name, player in PLAYERS.items()
    }
    print("Median times:", ", ".join(f"{name} {median(own) / 1000:.0f} s" for name, own in thinkers.items()))
    guesses = [len(list(islice(greedy_stops(course.rink, rng), MAX_TAPS))) for course in courses]
    guessers = [[player.tap_times_ms(taps, rng)[-1] for taps in guesses] for player in PLAYERS.values()]
    names = " | ".join(PLAYERS)
    print(f"| Agent | Median time | Beaten by thinking: {names} | By guessing: {names} |")
    for difficulty in DIFFICULTY_SETTINGS:
        games = [list(course.agent_moves(difficulty, rng)) for course in courses]
        times = [game[-1].at_ms for game in games]
        rivals = [*thinkers.values(), *guessers]
        shares = (f"{fmean(map(int.__lt__, own, times)):.0%}" for own in rivals)
        print(f"| {difficulty} | {median(times) / 1000:.0f} s | {' | '.join(shares)} |")


if __name__ == "__main__":
    main()
