"""How long a replay takes to draw, and how large it is.

A replay is drawn for ten races of eight simulated players each. Why? is drawn for ten whole games of the
Medium agent, and includes playing them again. The target for a maze is 1 s and 1 MB.
"""

import time
from random import Random

from benchmarks.figures import milliseconds
from bot.films.replay import film
from bot.films.why import film_why
from bot.models.results import RaceHeader, RaceRecord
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


def agent_alone(mode, seed):
    settings = RaceSettings(mode, "medium")
    race = prepare_race(settings, seed)
    race.advance(race.deadline_ms)
    return RaceRecord.of(RaceHeader(1, 1, settings, seed, 0), race)


def why(record):
    header, inputs = record.header, record.moving_agent.inputs
    return film_why(header.settings.mode, record.layout, header.settings.difficulty, header.seed, inputs).gif


def measure(title, draw, records):
    took, sizes = [], []
    for record in records:
        start = time.perf_counter()
        sizes.append(len(draw(record)))
        took.append(time.perf_counter() - start)
    print(f"{title}: {milliseconds(took, 50, 100)}, at most {max(sizes) // 1000} KB")


def main():
    for mode in MODES:
        records = [simulated_race(mode, seed) for seed in range(RACES)]
        measure(f"{mode}, {PEOPLE} people", film, records)
        measure(f"{mode}, Why?", why, [agent_alone(mode, seed) for seed in range(RACES)])


if __name__ == "__main__":
    main()
