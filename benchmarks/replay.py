"""How long a replay takes to draw, and how large it is."""

import time
from random import Random

from benchmarks.figures import milliseconds
from bot.models.results import RaceHeader, RaceRecord
from bot.views.replay.film import film
from game.course import Controls
from game.modes import MODES, RaceSettings, prepare_race

RACES, PEOPLE = 10, 8


def simulated_race(mode, seed):
    """The people make the moves of a Medium agent each, at a typical player's speed."""
    settings = RaceSettings(mode, "medium", Controls.STEP)
    race, moves = prepare_race(settings, seed), []
    for user_id in range(1, PEOPLE + 1):
        racer = race.join(user_id, "Racer")
        own = zip(range(300), race.course.agent_moves("medium", Random(user_id)), strict=False)
        moves += [(2000 + 850 * n + user_id, racer, move.action) for n, move in own]
    for at_ms, racer, action in sorted(moves, key=lambda move: move[0]):
        race.play(racer, action, at_ms)
    return RaceRecord.of(RaceHeader(1, 1, settings, seed, 0), race)


def main():
    for mode in MODES:
        took, sizes = [], []
        for record in [simulated_race(mode, seed) for seed in range(RACES)]:
            start = time.perf_counter()
            sizes.append(len(film(record)))
            took.append(time.perf_counter() - start)
        print(f"{mode}, {PEOPLE} people: {milliseconds(took, 50, 100)}, at most {max(sizes) // 1000} KB")


if __name__ == "__main__":
    main()
