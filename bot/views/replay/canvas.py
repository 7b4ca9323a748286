"""The palette and the markers that every replay shares. Names stay out, as no one font has them all."""

from enum import IntEnum
from functools import cache
from typing import Protocol

from PIL import Image, ImageDraw, ImageFont

from game.race import AGENT_SEAT


class Painter(Protocol):
    def paint(self) -> Image.Image:
        """The runs as they are now."""


class Ink(IntEnum):
    BACKDROP = 0
    FLOOR = 1
    EARTH = 2
    WHITE = 3
    GOLD = 4
    STONE = 5
    ICE = 6
    RED = 7
    VIOLET = 8
    GREEN = 9


_INKS = "1e1f22 2f3136 9c6543 f2f3f5 f5c542 9aa0a6 6fd3ff ed4245 b57bff 3ba55d"
_SEATS = "c9d1d9 ff8c2e 7ed957 ff7ab8 f2f3f5 ffe14d 7aa7ff c79bff 4fe0d0"
PALETTE = bytes.fromhex(_INKS + _SEATS)


def seat_ink(seat: int) -> int:
    return len(Ink) + seat


def blank(width: int, height: int) -> Image.Image:
    image = Image.new("P", (width, height), Ink.BACKDROP)
    image.putpalette(PALETTE)
    return image


@cache
def font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)  # shipped inside Pillow


def draw_marker(pen: ImageDraw.ImageDraw, x: float, y: float, radius: int, seat: int) -> None:
    """A numbered disc for a person and a robot's face for the agent, so colour is never the only cue."""
    box = x - radius, y - radius, x + radius, y + radius
    if seat == AGENT_SEAT:
        pen.rectangle(box, fill=seat_ink(seat), outline=Ink.BACKDROP)
        for eye in x - radius / 2.5, x + radius / 2.5:
            pen.circle((eye, y - radius / 4), radius / 5, fill=Ink.RED)
        pen.line((x - radius / 2, y + radius / 2, x + radius / 2, y + radius / 2), fill=Ink.BACKDROP, width=2)
    else:
        pen.ellipse(box, fill=seat_ink(seat), outline=Ink.BACKDROP)
        pen.text((x, y), str(seat), fill=Ink.BACKDROP, font=font(round(1.6 * radius)), anchor="mm")
