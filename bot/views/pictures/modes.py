"""How each of `game.modes.MODES` looks in a film."""

from typing import NamedTuple

from bot.views.pictures.canvas import Painter
from bot.views.pictures.cave import CavePainter
from bot.views.pictures.explainer import Explainer
from bot.views.pictures.ice import IcePainter
from bot.views.pictures.maze import MazePainter
from bot.views.pictures.why_cave import CaveExplainer
from bot.views.pictures.why_maze import IceExplainer, MazeExplainer


class Artists(NamedTuple):
    painter: type[Painter]
    explainer: type[Explainer]


ARTISTS = {
    "maze": Artists(MazePainter, MazeExplainer),
    "big maze": Artists(MazePainter, MazeExplainer),
    "cave": Artists(CavePainter, CaveExplainer),
    "ice": Artists(IcePainter, IceExplainer),
}
