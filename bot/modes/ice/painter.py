"""Everyone on one rink."""

from typing import ClassVar

from bot.language import later
from bot.modes.maze.painter import MazePainter
from bot.views.pictures.tiles import rink_ground


class IcePainter(MazePainter):
    key: ClassVar[str] = later("🪨 rock · 💰 treasure · lines are trails")
    ground_of = staticmethod(rink_ground)
