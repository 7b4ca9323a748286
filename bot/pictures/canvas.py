"""The palette and the pens that every replay shares. Names stay out, as no one font has them all."""

import io
import math
from collections.abc import Callable
from enum import IntEnum
from functools import cache, lru_cache
from itertools import combinations
from typing import Any, Protocol

from PIL import Image, ImageDraw, ImageFilter, ImageFont

Point = tuple[float, float]


class Painter(Protocol):
    """What a game mode supplies to paint the frames of a replay."""

    def __init__(self, runs: dict[int, Any]) -> None:
        """Take the mode's runs by seat, the winner's first."""

    @staticmethod
    def key() -> str:
        """Say what the picture's signs mean, apart from the racers."""

    def paint(self, *, still: bool = False) -> Image.Image:
        """Paint the runs as they are now. A still has nothing in motion, and shows the way that was taken."""


class Ink(IntEnum):
    """A colour, by its index in the palette."""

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
    SAND = 10
    ORANGE = 11
    PINK = 12
    BLUE = 13
    SLATE = 14


_INKS = (
    "141517 2b2d31 9c6543 f7f8fa ffd43b a9b1ba 8fdcff e8453c b57bff 7ccb55 e6c36a ff8c2e ff9cc8 3f97ec 59647a"
)
_COLOURS = [bytes.fromhex(ink) for ink in _INKS.split()]
_PAIRS = list(combinations(Ink, 2))
_BLENDS = [bytes((a + b) // 2 for a, b in zip(_COLOURS[x], _COLOURS[y], strict=True)) for x, y in _PAIRS]
PALETTE = b"".join(_COLOURS + _BLENDS)
"""The inks, then the colour halfway between each two, which smooths the edges in a figure."""

LINE_HEIGHT = 30
_TEXT_SIZES = range(22, 9, -1)
_SKETCH_SIZE = 100
_MARGIN = 6
_OUTLINE = 4


class Sketch:
    """A square of 100 units to draw a figure on, with 0, 0 at its top left."""

    def __init__(self) -> None:
        self.image = Image.new("RGBA", (_SKETCH_SIZE, _SKETCH_SIZE))
        self._pen = ImageDraw.Draw(self.image)

    def oval(self, ink: Ink, x: float, y: float, across: float, down: float | None = None) -> None:
        """Fill an oval, given its centre and its radii. With one radius it is a circle."""
        down = down or across
        self._pen.ellipse((x - across, y - down, x + across, y + down), fill=_rgb(ink))

    def box(self, ink: Ink, corner: Point, opposite: Point, rounding: int = 0) -> None:
        """Fill a rectangle."""
        self._pen.rounded_rectangle((corner, opposite), rounding, fill=_rgb(ink))

    def shape(self, ink: Ink, *corners: Point) -> None:
        """Fill a polygon."""
        self._pen.polygon(corners, fill=_rgb(ink))

    def stroke(self, ink: Ink, width: int, *points: Point) -> None:
        """Draw a line through the points, with round ends and joints."""
        self._pen.line(points, fill=_rgb(ink), width=width)
        for x, y in points:
            self.oval(ink, x, y, (width - 1) / 2)

    def mirror(self) -> None:
        """Replace the right half with the left one's reflection."""
        middle = _SKETCH_SIZE // 2
        left = self.image.crop((0, 0, middle, _SKETCH_SIZE))
        self.image.paste(left.transpose(Image.Transpose.FLIP_LEFT_RIGHT), (middle, 0))


Figure = Callable[[Sketch], None]


def blend(one: Ink, other: Ink) -> int:
    """Return the palette's colour halfway between two inks."""
    return len(Ink) + _PAIRS.index((min(one, other), max(one, other)))


def blank(width: int, height: int) -> Image.Image:
    """Return an empty image in the palette."""
    image = Image.new("P", (width, height), Ink.BACKDROP)
    image.putpalette(PALETTE)
    return image


_SWATCH = blank(1, 1)


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    """Load FiraGO, which has Latin letters with their accents, Greek and Cyrillic."""
    import pymupdf_fonts  # here, as it is large and only the process that draws needs it

    return ImageFont.truetype(io.BytesIO(pymupdf_fonts.myfont("figo")), size)


def write(
    image: Image.Image, text: str, middle: Point, room: float, ink: Ink = Ink.WHITE, align: float = 0
) -> None:
    """Write one line on the backdrop, smaller if it would be wider than `room`.

    An `align` of 0 starts it at `middle`, 0.5 centres it there and 1 ends it there.
    """
    line = _line(text, int(room), ink)
    image.paste(line, (round(middle[0] - align * line.width), round(middle[1] - line.height / 2)))


@lru_cache(maxsize=256)
def _line(text: str, room: int, ink: Ink) -> Image.Image:
    face = next((font(size) for size in _TEXT_SIZES if font(size).getlength(text) <= room), None)
    face = face or font(_TEXT_SIZES[-1])
    line = Image.new("RGB", (math.ceil(face.getlength(text)) + 1, LINE_HEIGHT), _rgb(Ink.BACKDROP))
    ImageDraw.Draw(line).text((0, LINE_HEIGHT / 2), text, fill=_rgb(ink), font=face, anchor="lm")
    return in_palette(line)


def in_palette(image: Image.Image) -> Image.Image:
    """Convert an image to the nearest colours of the palette."""
    return image.convert("RGB").quantize(palette=_SWATCH, dither=Image.Dither.NONE)


def stamp(image: Image.Image, figure: Figure, centre: Point, size: int) -> None:
    """Draw a figure on an image, `size` pixels across."""
    sprite, mask = _sprite(figure, size)
    image.paste(sprite, (round(centre[0] - size / 2), round(centre[1] - size / 2)), mask)


@cache
def _sprite(figure: Figure, size: int) -> tuple[Image.Image, Image.Image]:
    """Return the figure in the palette's colours, and its mask."""
    small = _outlined(figure).resize((size, size), Image.Resampling.HAMMING)
    return in_palette(small), small.getchannel("A").convert("1", dither=Image.Dither.NONE)


@cache
def _outlined(figure: Figure) -> Image.Image:
    """Draw a figure with a dark edge, which sets it off from sand, walls and other figures."""
    sketch = Sketch()
    figure(sketch)
    drawn = sketch.image.crop((-_MARGIN, -_MARGIN, _SKETCH_SIZE + _MARGIN, _SKETCH_SIZE + _MARGIN))
    edge = Image.new("RGBA", drawn.size, _rgb(Ink.BACKDROP))
    spread = drawn.getchannel("A").filter(ImageFilter.BoxBlur(_OUTLINE))
    edge.putalpha(spread.point(lambda cover: 255 if cover > 16 else 0))
    return Image.alpha_composite(edge, drawn)


def _rgb(ink: Ink) -> tuple[int, ...]:
    return tuple(_COLOURS[ink])
