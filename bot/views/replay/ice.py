"""Everyone on one rink."""

from itertools import product
from typing import ClassVar

from PIL import Image, ImageDraw

from bot.language import later
from bot.views.replay.canvas import Ink, stamp
from bot.views.replay.maze import CELL, MazePainter, centre_of
from bot.views.replay.things import boulder
from game.maze.layout import Maze


class IcePainter(MazePainter):
    key: ClassVar[str] = later("🪨 rock · 💰 treasure · lines are trails")

    def draw_ground(self, image: Image.Image, maze: Maze) -> None:
        """The ice is dark, as the trails are pale."""
        pen, half = ImageDraw.Draw(image), CELL // 2
        for cell in product(range(maze.height), range(maze.width)):
            x, y = centre_of(cell)
            if cell in maze.open_cells:
                pen.rectangle((x - half + 1, y - half + 1, x + half - 1, y + half - 1), fill=Ink.SLATE)
            else:
                stamp(image, boulder, (x, y), CELL)
