"""How each of `game.modes.MODES` looks in a film."""

from typing import NamedTuple

from bot.modes.cave.explainer import CaveExplainer
from bot.modes.cave.painter import CavePainter
from bot.modes.ice.painter import IcePainter
from bot.modes.maze.explainer import IceExplainer, MazeExplainer
from bot.modes.maze.painter import MazePainter
from bot.views.pictures.canvas import Painter
from bot.views.pictures.explainer import Explainer


class Artists(NamedTuple):
    painter: type[Painter]
    explainer: type[Explainer]


ARTISTS = {
    "maze": Artists(MazePainter, MazeExplainer),
    "big maze": Artists(MazePainter, MazeExplainer),
    "cave": Artists(CavePainter, CaveExplainer),
    "ice": Artists(IcePainter, IceExplainer),
}
