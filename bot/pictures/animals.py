"""The racers, drawn after their emoji. Each has an outline of its own, so colour is never the only cue."""

from typing import NamedTuple

from bot.language import later
from bot.pictures.canvas import Figure, Ink, Sketch
from bot.views.words import TOKENS


class Animal(NamedTuple):
    """How one racer appears in a film, and what its alt text calls it."""

    name: str
    figure: Figure
    trail: Ink


def _robot(pen: Sketch) -> None:
    pen.stroke(Ink.STONE, 7, (50, 10), (50, 28))
    pen.oval(Ink.RED, 50, 9, 9)
    pen.box(Ink.RED, (0, 46), (16, 74), rounding=5)
    pen.box(Ink.STONE, (11, 24), (89, 96), rounding=13)
    pen.oval(Ink.WHITE, 32, 50, 13)
    pen.oval(Ink.BACKDROP, 32, 50, 7)
    pen.box(Ink.BACKDROP, (27, 72), (73, 87), rounding=4)
    pen.box(Ink.WHITE, (34, 75), (45, 84))
    pen.mirror()


def _fox(pen: Sketch) -> None:
    pen.shape(Ink.ORANGE, (6, 2), (38, 24), (50, 24), (50, 96), (0, 60), (7, 42))
    pen.shape(Ink.BACKDROP, (14, 16), (29, 28), (15, 37))
    pen.shape(Ink.WHITE, (0, 60), (22, 59), (38, 70), (46, 86), (50, 97), (24, 85))
    pen.oval(Ink.BACKDROP, 32, 54, 6, 7)
    pen.oval(Ink.BACKDROP, 50, 86, 9, 7)
    pen.mirror()


def _frog(pen: Sketch) -> None:
    pen.oval(Ink.GREEN, 50, 61, 49, 33)
    pen.oval(Ink.GREEN, 25, 28, 20)
    pen.oval(Ink.WHITE, 25, 28, 13)
    pen.oval(Ink.BACKDROP, 27, 29, 7)
    pen.stroke(Ink.BACKDROP, 6, (18, 62), (27, 71), (38, 75), (50, 76))
    pen.mirror()


def _octopus(pen: Sketch) -> None:
    pen.stroke(Ink.VIOLET, 13, (32, 56), (21, 73), (10, 74), (6, 64))
    pen.stroke(Ink.VIOLET, 13, (42, 60), (39, 83), (32, 92), (24, 92))
    pen.oval(Ink.VIOLET, 50, 35, 34, 33)
    pen.oval(Ink.WHITE, 36, 40, 10)
    pen.oval(Ink.BACKDROP, 37, 41, 6)
    pen.mirror()


def _panda(pen: Sketch) -> None:
    pen.oval(Ink.SLATE, 18, 21, 17)
    pen.oval(Ink.WHITE, 50, 56, 46, 40)
    pen.oval(Ink.BACKDROP, 30, 53, 12, 15)
    pen.oval(Ink.WHITE, 33, 50, 4)
    pen.oval(Ink.BACKDROP, 50, 73, 9, 6)
    pen.stroke(Ink.BACKDROP, 4, (41, 85), (50, 82))
    pen.mirror()


def _bee(pen: Sketch) -> None:
    pen.oval(Ink.ICE, 70, 25, 15, 19)
    pen.oval(Ink.WHITE, 48, 21, 15, 20)
    pen.stroke(Ink.STONE, 5, (22, 44), (17, 27), (9, 22))
    pen.shape(Ink.STONE, (86, 56), (100, 66), (86, 74))
    pen.oval(Ink.GOLD, 46, 65, 44, 29)
    pen.box(Ink.BACKDROP, (36, 36), (47, 94))
    pen.box(Ink.BACKDROP, (60, 39), (71, 91))
    pen.oval(Ink.BACKDROP, 19, 61, 6)


def _penguin(pen: Sketch) -> None:
    pen.shape(Ink.SLATE, (24, 38), (2, 72), (10, 76), (26, 66))
    pen.oval(Ink.SLATE, 50, 30, 29)
    pen.oval(Ink.SLATE, 50, 61, 34, 33)
    pen.oval(Ink.WHITE, 50, 66, 24, 27)
    pen.oval(Ink.WHITE, 39, 31, 12, 15)
    pen.oval(Ink.BACKDROP, 39, 29, 5)
    pen.shape(Ink.ORANGE, (38, 39), (62, 39), (50, 54))
    pen.oval(Ink.ORANGE, 33, 93, 14, 6)
    pen.mirror()


def _unicorn(pen: Sketch) -> None:
    pen.stroke(Ink.PINK, 26, (60, 30), (77, 42), (85, 63), (86, 86))
    pen.shape(Ink.GOLD, (14, 0), (50, 27), (34, 40))
    pen.shape(Ink.WHITE, (38, 32), (54, 28), (66, 9), (69, 37), (77, 64), (78, 98), (38, 98), (44, 70))
    pen.stroke(Ink.WHITE, 33, (50, 46), (19, 69))
    pen.oval(Ink.PINK, 15, 72, 12, 13)
    pen.oval(Ink.BACKDROP, 13, 70, 3)
    pen.oval(Ink.BACKDROP, 45, 48, 6)


def _whale(pen: Sketch) -> None:
    pen.stroke(Ink.ICE, 7, (16, 13), (27, 8), (35, 19), (35, 34), (35, 19), (43, 8), (54, 13))
    pen.stroke(Ink.BLUE, 18, (60, 81), (79, 70), (84, 48))
    pen.shape(Ink.BLUE, (65, 29), (83, 36), (100, 27), (97, 47), (84, 55), (70, 48))
    pen.oval(Ink.BLUE, 39, 66, 39, 30)
    pen.shape(Ink.WHITE, (4, 77), (34, 80), (66, 87), (53, 94), (34, 96), (15, 90))
    pen.oval(Ink.BACKDROP, 27, 63, 6)


def _ghost(pen: Sketch) -> None:
    pen.oval(Ink.WHITE, 50, 40, 37)
    pen.shape(Ink.WHITE, (13, 40), (50, 40), (50, 98), (32, 82), (13, 98))
    pen.oval(Ink.BACKDROP, 35, 38, 7, 10)
    pen.oval(Ink.BACKDROP, 50, 63, 9, 8)
    pen.mirror()


ANIMALS = {
    "🤖": Animal(later("Robot"), _robot, Ink.STONE),
    "🦊": Animal(later("Fox"), _fox, Ink.ORANGE),
    "🐸": Animal(later("Frog"), _frog, Ink.GREEN),
    "🐙": Animal(later("Octopus"), _octopus, Ink.VIOLET),
    "🐼": Animal(later("Panda"), _panda, Ink.WHITE),
    "🐝": Animal(later("Bee"), _bee, Ink.GOLD),
    "🐧": Animal(later("Penguin"), _penguin, Ink.SLATE),
    "🦄": Animal(later("Unicorn"), _unicorn, Ink.PINK),
    "🐳": Animal(later("Whale"), _whale, Ink.BLUE),
    "👻": Animal(later("Ghost"), _ghost, Ink.ICE),
}


def animal_of(seat: int) -> Animal:
    """Return the animal of the racer in a seat."""
    return ANIMALS[TOKENS[seat]]
