"""A stored race's racers in the order of its result."""

from typing import NamedTuple

from bot.models.results import RaceRecord, RacerRecord
from game.course import Run
from game.race import in_order
from game.replay import Playback


class Placing(NamedTuple):
    racer: RacerRecord
    run: Run
    """As it stood at the end."""


def playback_of(record: RaceRecord) -> Playback:
    header, inputs = record.header, {racer.seat: racer.inputs for racer in record.racers}
    return Playback(header.settings, record.layout, header.seed, inputs)


def placings(record: RaceRecord) -> list[Placing]:
    playback = playback_of(record)
    playback.advance(playback.length_ms)
    racers = in_order(record.racers, lambda racer: playback.runs[racer.seat].progress)
    return [Placing(racer, playback.runs[racer.seat]) for racer in racers]
