"""Plays the inputs back against a clock, and films that."""

from collections.abc import Iterator

from PIL import Image

from bot.films.timing import FRAME_MS, frame_times
from bot.language import ENGLISH, say, speaking
from bot.models.placings import placings, playback_of
from bot.models.results import RaceRecord
from bot.modes.registry import LOOKS
from bot.pictures.animals import animal_of
from bot.pictures.gif import as_gif
from bot.pictures.titles import Finisher, closing_card, with_podium, with_progress
from bot.views.words import category, seconds

POSTER_MS = 1200
LAST_FRAME_MS = 3000


def film(record: RaceRecord, language: str = ENGLISH) -> bytes:
    """Film a race as a GIF. It runs in a worker process, which must be told the language."""
    with speaking(language):
        return as_gif(_shots(record))


def _shots(record: RaceRecord) -> Iterator[tuple[Image.Image, int]]:
    """Yield each frame with its duration. It opens on how the race ended, as a phone may show that alone."""
    painter_for = LOOKS[record.header.settings.mode].load_artists().painter
    playback = playback_of(record)
    finishers = podium_of(record)
    winners = [one for one in finishers if one.place in (1, None)]
    ends = {racer.seat: run for racer, run in placings(record)}
    ends = {one.seat: ends[one.seat] for one in winners} | ends
    without_taps = {racer.seat for racer in record.racers if racer.is_anonymous}
    ends = {seat: run for seat, run in ends.items() if seat not in without_taps} or ends
    still = painter_for(ends).paint(still=True)
    if finishers:
        poster = with_podium(still, finishers)
    else:
        poster = with_progress(still, playback.length_ms, {seat: run.progress for seat, run in ends.items()})
    yield poster, POSTER_MS
    painter = painter_for({seat: playback.runs[seat] for seat in ends})
    for at_ms in frame_times(record):
        playback.advance(at_ms)
        progress = {seat: run.progress for seat, run in playback.runs.items() if seat in ends}
        yield with_progress(painter.paint(), min(at_ms, playback.length_ms), progress), FRAME_MS
    yield closing_card(poster, winners) if winners else poster, LAST_FRAME_MS


def podium_of(record: RaceRecord) -> list[Finisher]:
    """Return the racers who finished with a place, the best first."""
    kind = record.header.settings.kind
    finishers = []
    for racer, _ in placings(record):
        place = racer.place if kind.places_the_agent else record.cup_place(racer)
        if place and racer.time_ms is not None:
            finishers.append(Finisher(racer.seat, None if kind.is_private_run else place, racer.time_ms))
    return finishers


def alt_text(record: RaceRecord) -> str:
    """Describe a replay for screen readers."""
    sentences = [say("An animated replay: {category}.", category=category(record.header.settings))]
    for racer, _ in placings(record):
        animal = say(animal_of(racer.seat).name)
        if racer.time_ms is None:
            # Translators: {animal} is a name such as Fox, without an article.
            sentences.append(say("{animal} does not finish.", animal=animal))
        else:
            sentences.append(say("{animal} finishes in {time}.", animal=animal, time=seconds(racer.time_ms)))
    return " ".join(sentences)
