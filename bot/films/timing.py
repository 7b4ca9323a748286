"""Chooses the moments of a race that a replay's frames show."""

from bisect import bisect_right
from itertools import pairwise

from bot.models.results import RaceRecord

FRAME_MS = 120
MAX_FRAMES = 150
"""A longer race is sped up."""
SETTLING_FRAMES = 3
LONGEST_PAUSE_MS = 2000
"""In a run alone. Minutes of thought would fill the film, and leave a frame or two for all of its moves."""


def frame_times(record: RaceRecord) -> list[int]:
    """List the race's time at each frame, going a little past the last move."""
    move_times = sorted(given.at_ms for racer in record.racers for given in racer.inputs)
    is_alone = len(record.racers) == 1
    in_race = [0, *move_times]
    in_film = [0]
    for earlier, later in pairwise(in_race):
        pause_ms = min(later - earlier, LONGEST_PAUSE_MS) if is_alone else later - earlier
        in_film.append(in_film[-1] + pause_ms)
    step_ms = max(FRAME_MS, in_film[-1] // MAX_FRAMES + 1)
    times = []
    for film_ms in range(0, in_film[-1] + SETTLING_FRAMES * step_ms, step_ms):
        last_move = bisect_right(in_film, film_ms) - 1
        times.append(in_race[last_move] + film_ms - in_film[last_move])
    return times
