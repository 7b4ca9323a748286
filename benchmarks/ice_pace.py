"""How often simulated players beat the agent on ice, by thinking, by copying it or by guessing.

A thinker reads, spends two taps' time on each slide of the best route (log-normal, sigma 0.4), and then taps
it. One plan in four goes wrong, which costs half that time again and three taps. A copier follows the agent
one tap behind, and finishes alone from three slides out. A guesser plays careless greed at full speed, and
remembers every stop.

The target is that greed solves under 10% of the rinks within three times the fewest taps.
"""

import argparse
from itertools import islice
from random import Random
from statistics import fmean, median

from benchmarks.players import MAX_TAPS, PLAYERS, playing
from game.course import Controls
from game.difficulty import DIFFICULTY_SETTINGS
from game.ice.generator import greed_arrives, greedy_stops
from game.modes import MODES

SLIDES_SEEN_AT_A_GLANCE = 3


def copiers_time_ms(course, leaders_moves, player, rng):
    """They follow each slide one tap later, and go on alone once the rest is plain. They spot no mistake."""
    run, at_ms = course.new_run(Controls.RUN), 0
    for move in leaders_moves:
        if run.slides_to_go <= SLIDES_SEEN_AT_A_GLANCE:
            break
        slides = run.slides
        run.play(move.action)
        if run.slides > slides:
            [at_ms] = player.tap_times_ms(1, rng, max(at_ms, move.at_ms))
    return player.tap_times_ms(run.slides_to_go, rng, at_ms)[-1]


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
    print(
        f"| Agent | Median time | Beaten by thinking: {names} | By copying: {names} | By guessing: {names} |"
    )
    for difficulty in DIFFICULTY_SETTINGS:
        games = [list(course.agent_moves(difficulty, rng)) for course in courses]
        times = [game[-1].at_ms for game in games]
        copiers = [
            [copiers_time_ms(course, game, player, rng) for course, game in zip(courses, games, strict=True)]
            for player in PLAYERS.values()
        ]
        rivals = [*thinkers.values(), *copiers, *guessers]
        shares = (f"{fmean(map(int.__lt__, own, times)):.0%}" for own in rivals)
        print(f"| {difficulty} | {median(times) / 1000:.0f} s | {' | '.join(shares)} |")


if __name__ == "__main__":
    main()
