"""A stored race's racers in the order of its result."""

from typing import NamedTuple

from bot.models.results import RaceRecord, RacerRecord
from game.course import Run
from game.race import Outcome, in_order
from game.replay import Playback


class Placing(NamedTuple):
    """A racer with their run, played back from their taps."""

    racer: RacerRecord
    run: Run
    """As it stood at the end."""


def playback_of(record: RaceRecord) -> Playback:
    """Prepare to play a stored race again from its start."""
    header = record.header
    inputs = {racer.seat: racer.inputs for racer in record.racers}
    return Playback(header.settings, record.layout, header.seed, inputs)


def placings(record: RaceRecord) -> list[Placing]:
    """Play a stored race back, and return its racers in the order of its result."""
    playback = playback_of(record)
    playback.advance(playback.length_ms)
    with_taps = [racer for racer in record.racers if not racer.is_anonymous]
    racers = in_order(with_taps, lambda racer: playback.runs[racer.seat])
    for position, racer in enumerate(record.racers):
        if racer.is_anonymous:  # it has no taps to be judged by, and stays where it was stored
            racers.insert(position, racer)
    return [Placing(racer, playback.runs[racer.seat]) for racer in racers]


def title_holder(final: RaceRecord) -> int | None:
    """The first person home in a cup's final. If time ran out first, it is whoever set off and came closest.

    That may be an anonymous seat, as nobody inherits from someone who has deleted their data.
    """
    if any(one.user_id and one.place for one in final.racers):
        return next((one.user_id for one in final.racers if final.cup_place(one) == 1), None)
    if final.outcome is not Outcome.TIME_UP:
        return None
    people = (racer for racer, _ in placings(final) if racer.user_id and racer.held_ms is None)
    return next((racer.user_id for racer in people if racer.steps and not racer.left), None)
