"""Everyone in one maze."""

import math
from collections import defaultdict
from typing import ClassVar

from PIL import Image, ImageDraw

from bot.language import later
from bot.views.replay.animals import animal_of
from bot.views.replay.canvas import Ink, Point, blank, stamp
from bot.views.replay.things import treasure
from game.grid import Cell
from game.maze.course import MazeRun
from game.maze.layout import Maze

CELL = 44
MARGIN = 16
"""A wall round the maze, into which a crowd at its edge can spill."""
LANE = 3
GLIDE = 0.6
"""The share of what is left of a tap's run that a racer covers in each frame."""
SIZE_AND_GAP = {1: (44, 0), 2: (34, 28), 3: (28, 25)}
"""Of animals that share a cell, by how many stand abreast. They spill over its edge to stay large."""


class MazePainter:
    key: ClassVar[str] = later("🟫 wall · 💰 treasure · lines are trails")

    def __init__(self, runs: dict[int, MazeRun]) -> None:
        self._runs = dict(sorted(runs.items()))
        self._shown_steps = dict.fromkeys(runs, 0)
        maze = next(iter(self._runs.values())).maze
        self._treasure = centre_of(maze.target)
        self._ground = blank(maze.width * CELL + 2 * MARGIN, maze.height * CELL + 2 * MARGIN)
        self.draw_ground(self._ground, maze)

    def draw_ground(self, image: Image.Image, maze: Maze) -> None:
        pen, half = ImageDraw.Draw(image), CELL // 2
        pen.rectangle((0, 0, *image.size), fill=Ink.EARTH)
        for x, y in map(centre_of, maze.open_cells):
            pen.rectangle((x - half, y - half, x + half - 1, y + half - 1), fill=Ink.FLOOR)

    def paint(self) -> Image.Image:
        image = self._ground.copy()
        pen = ImageDraw.Draw(image)
        crowds: dict[Cell, list[int]] = defaultdict(list)
        for lane, (seat, run) in enumerate(self._runs.items()):
            self._shown_steps[seat] += math.ceil(GLIDE * (run.steps - self._shown_steps[seat]))
            trail = run.trail[: self._shown_steps[seat] + 1]
            shift = LANE * (lane - len(self._runs) // 2)  # so that no trail hides another
            line = [(x + shift, y + shift) for x, y in map(centre_of, trail)]
            pen.line(line, fill=animal_of(seat).trail, width=LANE - 1)
            crowds[trail[-1]].append(seat)
        stamp(image, treasure, self._treasure, CELL)
        for cell, seats in crowds.items():
            _draw_crowd(image, cell, seats)
        return image


def _draw_crowd(image: Image.Image, cell: Cell, seats: list[int]) -> None:
    abreast = math.ceil(math.sqrt(len(seats)))
    size, gap = SIZE_AND_GAP[abreast]
    rows = [seats[first : first + abreast] for first in range(0, len(seats), abreast)]
    x, y = centre_of(cell)
    for down, row in enumerate(rows):
        for across, seat in enumerate(row):
            spot = x + gap * (across - (len(row) - 1) / 2), y + gap * (down - (len(rows) - 1) / 2)
            stamp(image, animal_of(seat).figure, spot, size)


def centre_of(cell: Cell) -> Point:
    return MARGIN + (cell[1] + 0.5) * CELL, MARGIN + (cell[0] + 0.5) * CELL
