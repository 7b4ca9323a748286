"""The figures of what lies about on a course. Each function draws one on a `Sketch`, after its emoji."""

from itertools import product

from bot.pictures.canvas import Ink, Sketch


def treasure(pen: Sketch) -> None:
    pen.shape(Ink.GOLD, (28, 3), (50, 8), (50, 34), (41, 30))
    pen.oval(Ink.GOLD, 50, 64, 41, 35)
    pen.stroke(Ink.EARTH, 8, (38, 28), (50, 28))
    pen.mirror()
    pen.stroke(
        Ink.BACKDROP, 6, (61, 52), (46, 50), (39, 56), (44, 63), (57, 67), (61, 74), (54, 80), (39, 78)
    )
    pen.stroke(Ink.BACKDROP, 4, (50, 42), (50, 88))


def coin(pen: Sketch) -> None:
    pen.oval(Ink.ORANGE, 50, 50, 48)
    pen.oval(Ink.GOLD, 50, 50, 38)
    pen.stroke(Ink.ORANGE, 12, (50, 32), (50, 68))


def gem(pen: Sketch) -> None:
    pen.shape(Ink.BLUE, (0, 38), (100, 38), (50, 96))
    pen.shape(Ink.ICE, (22, 10), (78, 10), (100, 38), (70, 38), (50, 96), (30, 38), (0, 38))
    pen.shape(Ink.WHITE, (50, 10), (70, 38), (30, 38))


def boulder(pen: Sketch) -> None:
    pen.shape(Ink.SLATE, (2, 50), (20, 14), (56, 4), (88, 24), (98, 66), (78, 96), (20, 94))
    pen.shape(Ink.STONE, (2, 50), (20, 14), (56, 4), (88, 24), (80, 62), (48, 78), (14, 74))


def snowy_rock(pen: Sketch) -> None:
    pen.shape(Ink.SLATE, (2, 62), (20, 18), (54, 4), (86, 26), (98, 70), (82, 96), (16, 96))
    pen.shape(Ink.STONE, (2, 62), (20, 18), (54, 30), (44, 72), (14, 82))
    pen.shape(Ink.WHITE, (13, 35), (20, 18), (54, 4), (86, 26), (90, 42), (70, 34), (54, 46), (36, 32))


def crown(pen: Sketch) -> None:
    pen.shape(Ink.GOLD, (4, 30), (30, 54), (50, 16), (50, 86), (14, 86))
    pen.box(Ink.ORANGE, (14, 76), (50, 88))
    pen.oval(Ink.GOLD, 8, 28, 8)
    pen.oval(Ink.GOLD, 50, 16, 9)
    pen.oval(Ink.RED, 50, 60, 8)
    pen.mirror()


def crab(pen: Sketch) -> None:
    pen.stroke(Ink.RED, 9, (30, 66), (4, 74))
    pen.stroke(Ink.RED, 9, (34, 76), (16, 94))
    pen.stroke(Ink.RED, 10, (28, 58), (14, 36))
    pen.shape(Ink.RED, (0, 20), (10, 2), (18, 22), (32, 6), (34, 28), (16, 42))
    pen.oval(Ink.RED, 50, 66, 33, 23)
    pen.oval(Ink.WHITE, 38, 50, 9)
    pen.oval(Ink.BACKDROP, 38, 50, 4)
    pen.mirror()


def butterfly(pen: Sketch) -> None:
    pen.oval(Ink.BLUE, 29, 74, 18, 20)
    pen.oval(Ink.BLUE, 23, 30, 23, 26)
    pen.oval(Ink.WHITE, 21, 28, 9, 11)
    pen.oval(Ink.BACKDROP, 50, 54, 7, 34)
    pen.mirror()


def flag(pen: Sketch) -> None:
    pen.box(Ink.WHITE, (0, 0), (99, 99))
    for row, column in product(range(3), repeat=2):
        if (row + column) % 2:
            pen.box(Ink.BACKDROP, (33 * column, 33 * row), (33 * column + 33, 33 * row + 33))


def skull(pen: Sketch) -> None:
    pen.oval(Ink.WHITE, 50, 42, 43, 39)
    pen.box(Ink.WHITE, (26, 66), (74, 97), rounding=7)
    pen.oval(Ink.BACKDROP, 31, 47, 12)
    pen.shape(Ink.BACKDROP, (50, 59), (42, 73), (50, 73))
    pen.box(Ink.BACKDROP, (39, 84), (44, 97))
    pen.mirror()
