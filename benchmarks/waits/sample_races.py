"""Finished races that nobody had to play."""

from itertools import islice
from random import Random

from bot.models.results import RaceHeader, RaceRecord
from game.course import Controls
from game.modes import RaceSettings, prepare_race

PEOPLE = 8
MOST_MOVES = 300


def full_race(mode, seed):
    """Make a race of eight, who each play as a Medium agent would."""
    settings = RaceSettings(mode, "medium", Controls.STEP)
    race = prepare_race(settings, seed)
    moves = []
    for user_id in range(1, PEOPLE + 1):
        racer = race.join(user_id, "Racer")
        own = islice(race.course.agent_moves("medium", Random(user_id)), MOST_MOVES)
        moves += [(move.at_ms + 100 * user_id, racer, move.action) for move in own]
    for at_ms, racer, action in sorted(moves, key=lambda move: move[0]):
        race.play(racer, action, at_ms)
    race.advance(race.deadline_ms)
    return RaceRecord.of(RaceHeader(1, 1, settings, seed, 0), race)


def agent_alone(mode, seed):
    """Make a race that the Hard agent has run by itself."""
    settings = RaceSettings(mode, "hard")
    race = prepare_race(settings, seed)
    race.advance(race.deadline_ms)
    return RaceRecord.of(RaceHeader(1, 1, settings, seed, 0), race)
