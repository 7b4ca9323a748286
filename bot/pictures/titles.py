"""What a replay lays over its course: the band above it, and the closing card."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.language import decimal, say
from bot.pictures import things
from bot.pictures.animals import animal_of
from bot.pictures.canvas import Ink, Point, blank, blend, font, in_palette, stamp, write
from bot.views.words import seconds

BAND = 76
CLOCK_WIDTH = 96
# The band and the closing card need this much room, however small the course.
LEAST_WIDTH = 384
LEAST_HEIGHT = 220
PODIUM_PLACES = 3
_PLACE_INKS = {1: Ink.GOLD, 2: Ink.STONE, 3: Ink.ORANGE}
_CONFETTI = Ink.GOLD, Ink.PINK, Ink.ICE, Ink.GREEN, Ink.VIOLET, Ink.ORANGE


class Finisher(NamedTuple):
    """A racer who finished, as the podium shows them."""

    seat: int
    place: int | None
    """None for someone who ran alone."""
    time_ms: int


def with_progress(scene: Image.Image, at_ms: int, progress: Mapping[int, float]) -> Image.Image:
    """Put a band over a scene, with the clock and each seat on a track from the start to the flag."""
    frame = _under_band(scene)
    middle = BAND / 2
    # Translators: the clock of a replay. s stands for seconds.
    clock = say("{seconds} s", seconds=decimal(at_ms / 1000, places=1))
    pen = ImageDraw.Draw(frame)
    start = CLOCK_WIDTH + 20
    end = frame.width - 52
    pen.text((10, middle), clock, Ink.WHITE, font(24), "lm")
    lane = min(20, (BAND - 32) / max(1, len(progress) - 1))
    spots = {
        seat: (start + max(0, share) * (end - start), middle + lane * (index - (len(progress) - 1) / 2))
        for index, (seat, share) in enumerate(sorted(progress.items()))
    }
    for seat, (x, y) in spots.items():
        pen.line((start, y, end + 20, y), Ink.FLOOR, 4)
        pen.line((start, y, x, y), animal_of(seat).trail, 4)
    for y in -22, 0, 22:
        stamp(frame, things.flag, (end + 32, middle + y), 24)
    for seat, spot in spots.items():
        stamp(frame, animal_of(seat).figure, spot, 30)
    return frame


def with_podium(scene: Image.Image, finishers: Sequence[Finisher]) -> Image.Image:
    """Put a band over a scene, with the first finisher large and the next two beside them."""
    frame = _under_band(scene)
    first, *others = finishers[:PODIUM_PLACES]
    pen = ImageDraw.Draw(frame)
    ink = Ink.GOLD if first.place == 1 else Ink.WHITE
    _draw_finisher(frame, first, (42, 46), 54)
    pen.text((80, BAND / 2 + 2), seconds(first.time_ms), ink, font(36), "lm")
    for index, other in enumerate(others):
        x = frame.width - 146
        y = BAND / 2 + 34 * (index - (len(others) - 1) / 2)
        pen.circle((x, y), 12, _PLACE_INKS.get(other.place or 0, Ink.STONE))
        pen.text((x, y), str(other.place), Ink.BACKDROP, font(19), "mm")
        stamp(frame, animal_of(other.seat).figure, (x + 32, y), 32)
        write(frame, seconds(other.time_ms), (x + 54, y), 86)
    return frame


def closing_card(poster: Image.Image, winners: Sequence[Finisher]) -> Image.Image:
    """Draw the last frame: the winners in confetti, over the dimmed course."""
    card = in_palette(poster.convert("RGB").point(lambda level: level // 2))
    card.paste(poster.crop((0, 0, card.width, BAND)))
    pen = ImageDraw.Draw(card)
    chance = Random(0)
    for ink in _CONFETTI * 10:
        x = chance.randrange(card.width)
        y = chance.randrange(BAND + 12, card.height)
        pen.regular_polygon((x, y, chance.randint(4, 8)), 4, chance.randrange(90), ink)
    size = min(132, card.width // (len(winners) + 1))
    for index, winner in enumerate(winners):
        centre = (card.width * (index + 0.5) / len(winners), (card.height + BAND) / 2)
        pen.circle(centre, size * 0.78, blend(Ink.BLUE, Ink.BACKDROP), Ink.GOLD, 7)
        _draw_finisher(card, winner, centre, size)
    return card


def _draw_finisher(image: Image.Image, finisher: Finisher, centre: Point, size: int) -> None:
    stamp(image, animal_of(finisher.seat).figure, centre, size)
    if finisher.place == 1:
        stamp(image, things.crown, (centre[0], centre[1] - size * 0.54), size * 3 // 5)


def _under_band(scene: Image.Image) -> Image.Image:
    frame = blank(max(scene.width, LEAST_WIDTH), max(scene.height, LEAST_HEIGHT) + BAND)
    frame.paste(scene, ((frame.width - scene.width) // 2, (frame.height - scene.height + BAND) // 2))
    return frame
