"""Paints a replay's frames of a maze, with everyone in the one picture."""

import math
from collections import defaultdict

from PIL import Image, ImageDraw

from bot.language import say
from bot.modes.tiles import (
    TREASURE,
    WALL,
)
from bot.pictures.animals import animal_of
from bot.pictures.canvas import Ink, Point, stamp
from bot.pictures.ground import maze_ground
from bot.pictures.things import treasure
from game.grid import Cell
from game.maze.course import MazeRun

CELL = 44
MARGIN = 16
"""A wall round the maze, into which a crowd at its edge can spill."""
ROAD = 27
"""The width of all the trails side by side."""
WIDEST_LANE = 5
"""The greatest width of one trail."""
GLIDE = 0.6
"""The share of what is left of a tap's run that a racer covers in each frame."""
SIZE_AND_GAP = {1: (44, 0), 2: (34, 28), 3: (28, 25)}
"""Of animals that share a cell, by how many stand abreast. They spill over its edge to stay large."""


class MazePainter:
    """Paints the runs in a maze. `Painter` says what each method is for."""

    ground_of = staticmethod(maze_ground)

    def __init__(self, runs: dict[int, MazeRun]) -> None:
        self._runs = runs
        self._shown_steps = dict.fromkeys(runs, 0)
        self._maze = next(iter(runs.values())).maze
        self._ground = self.ground_of(self._maze, CELL, MARGIN)
        ImageDraw.Draw(self._ground).circle(centre_of(self._maze.start), CELL * 0.36, Ink.SLATE, Ink.WHITE, 3)
        self._lane = min(WIDEST_LANE, ROAD // len(runs))

    @staticmethod
    def key() -> str:
        return say("{wall} wall · {treasure} treasure · lines are trails", wall=WALL, treasure=TREASURE)

    def paint(self, *, still: bool = False) -> Image.Image:
        image = self._ground.copy()
        crowds: dict[Cell, list[int]] = defaultdict(list)
        lines = {}
        for lane, (seat, run) in enumerate(self._runs.items()):
            behind = run.steps - self._shown_steps[seat]
            self._shown_steps[seat] += behind if still else math.ceil(GLIDE * behind)
            trail = run.trail[: self._shown_steps[seat] + 1]
            shift = self._lane * (lane - len(self._runs) // 2)  # so that no trail hides another
            lines[seat] = [(x + shift, y - shift) for x, y in map(centre_of, trail)]
            crowds[trail[-1]].append(seat)
        pen = ImageDraw.Draw(image)
        for line in lines.values():
            pen.line(line, Ink.BACKDROP, self._lane + 2)
        for seat, line in reversed(lines.items()):
            pen.line(line, animal_of(seat).trail, self._lane)
        if self._maze.target not in crowds:
            stamp(image, treasure, centre_of(self._maze.target), CELL + 6)
        for cell, seats in crowds.items():
            if cell == self._maze.target:  # the band above shows the others who are home
                stamp(image, animal_of(seats[0]).figure, centre_of(cell), CELL)
                x, y = centre_of(cell)
                stamp(image, treasure, (x + CELL * 0.4, y + CELL * 0.35), CELL * 2 // 3)
            else:
                draw_crowd(image, centre_of(cell), seats)
        return image


def draw_crowd(image: Image.Image, centre: Point, seats: list[int]) -> None:
    """Draw the animals that stand in one place, side by side."""
    abreast = math.ceil(math.sqrt(len(seats)))
    size, gap = SIZE_AND_GAP[abreast]
    rows = [seats[first : first + abreast] for first in range(0, len(seats), abreast)]
    x, y = centre
    for down, row in enumerate(rows):
        for across, seat in enumerate(row):
            spot = x + gap * (across - (len(row) - 1) / 2), y + gap * (down - (len(rows) - 1) / 2)
            stamp(image, animal_of(seat).figure, spot, size)


def centre_of(cell: Cell) -> Point:
    """Return the pixel at the middle of a cell."""
    return MARGIN + (cell[1] + 0.5) * CELL, MARGIN + (cell[0] + 0.5) * CELL
