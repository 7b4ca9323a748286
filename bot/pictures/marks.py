"""The marks that show a thought on a course. Each has a shape of its own, so colour is never the only cue."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from bot.pictures.canvas import Ink, Point, Sketch


def cross(pen: Sketch) -> None:
    """Draw the cross that marks a vetoed move."""
    for ink, width in (Ink.WHITE, 29), (Ink.RED, 19):
        pen.stroke(ink, width, (16, 16), (84, 84))
        pen.stroke(ink, width, (84, 16), (16, 84))


def draw_path(image: Image.Image, points: Sequence[Point], width: int, ink: Ink = Ink.GREEN) -> None:
    """Draw a line through the points, with a dark edge that sets it off from any ground."""
    pen = ImageDraw.Draw(image)
    for colour, thickness in (Ink.BACKDROP, width + 4), (ink, width):
        pen.line(points, fill=colour, width=thickness)
        for point in dict.fromkeys(points):  # a long trail crosses itself over and over
            pen.circle(point, (thickness - 1) / 2, fill=colour)


def draw_ring(image: Image.Image, centre: Point, radius: float, ink: Ink = Ink.GREEN) -> None:
    """Draw a ring with a dark edge."""
    pen = ImageDraw.Draw(image)
    pen.circle(centre, radius + 2, outline=Ink.BACKDROP, width=7)
    pen.circle(centre, radius, outline=ink, width=3)


def draw_arrow(image: Image.Image, start: Point, end: Point, size: int, ink: Ink) -> None:
    """Draw an arrow along a row or a column, with its tip on `end`."""
    across, down = ((to > at) - (to < at) for at, to in zip(start, end, strict=True))
    x = end[0] - across * size
    y = end[1] - down * size
    wing = size * 0.7
    draw_path(image, [start, (x, y)], size // 2, ink)
    corners = [end, (x - down * wing, y - across * wing), (x + down * wing, y + across * wing)]
    ImageDraw.Draw(image).polygon(corners, fill=ink, outline=Ink.BACKDROP, width=2)
