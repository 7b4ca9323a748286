"""Everyone in one maze."""

import math

from PIL import Image, ImageDraw

from bot.views.replay.canvas import Ink, blank, draw_marker, seat_ink
from game.grid import Cell
from game.maze.course import MazeRun

CELL = 40
GLIDE = 0.6
"""The share of what is left of a tap's run that a marker covers in each frame."""


class MazePainter:
    def __init__(self, runs: dict[int, MazeRun]) -> None:
        self._runs = runs
        self._shown_steps = dict.fromkeys(runs, 0)
        maze = next(iter(self._runs.values())).maze
        self._walls = blank(maze.width * CELL, maze.height * CELL)
        pen = ImageDraw.Draw(self._walls)
        for row in range(maze.height):
            for column in range(maze.width):
                ink = Ink.FLOOR if (row, column) in maze.open_cells else Ink.EARTH
                pen.rectangle((column * CELL, row * CELL, (column + 1) * CELL, (row + 1) * CELL), fill=ink)
        treasure = (maze.target[1] + 0.5) * CELL, (maze.target[0] + 0.5) * CELL
        pen.regular_polygon((treasure, CELL * 0.48), 6, fill=Ink.GOLD)

    def paint(self) -> Image.Image:
        image = self._walls.copy()
        pen, heads = ImageDraw.Draw(image), {}
        for seat, run in self._runs.items():
            self._shown_steps[seat] += math.ceil(GLIDE * (run.steps - self._shown_steps[seat]))
            trail = [self._spot(cell, seat) for cell in run.trail[: self._shown_steps[seat] + 1]]
            pen.line(trail, fill=seat_ink(seat), width=2)
            heads[seat] = trail[-1]
        for seat, head in heads.items():
            draw_marker(pen, *head, 11 if len(heads) < 5 else 8, seat)
        return image

    def _spot(self, cell: Cell, seat: int) -> tuple[float, float]:
        """Each racer keeps to a lane, so that none hides another."""
        angle = math.tau * (list(self._runs).index(seat) / len(self._runs) + 1 / 8)
        offset = CELL * 0.27 if len(self._runs) > 1 else 0
        return (cell[1] + 0.5) * CELL + offset * math.cos(angle), (cell[0] + 0.5) * CELL + offset * math.sin(
            angle
        )
