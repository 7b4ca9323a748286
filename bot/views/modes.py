"""How each of `game.modes.MODES` looks. This is the bot's one list of modes."""

from dataclasses import dataclass

from bot.views.courses.cave import CaveView
from bot.views.courses.ice import IceView
from bot.views.courses.maze import MazeView
from bot.views.courses.mode_view import ModeView
from bot.views.pictures.canvas import Painter
from bot.views.pictures.cave import CavePainter
from bot.views.pictures.explainer import Explainer
from bot.views.pictures.ice import IcePainter
from bot.views.pictures.maze import MazePainter
from bot.views.pictures.why_cave import CaveExplainer
from bot.views.pictures.why_maze import IceExplainer, MazeExplainer
from bot.views.text.cave import describe_cave
from bot.views.text.ice import describe_rink
from bot.views.text.maze import describe_maze
from bot.views.text.wording import Describer


@dataclass(frozen=True, slots=True)
class Look:
    view: ModeView
    painter: type[Painter]
    explainer: type[Explainer]
    describe: Describer
    private_boards: bool = False
    """Whether racers steer from a private board each."""
    is_puzzle: bool = False
    """If so, no leader is named, as that would mark the good moves. The result gives the answer, which is
    the caption of the final picture."""


LOOKS = {
    "maze": Look(MazeView(), MazePainter, MazeExplainer, describe_maze),
    "big maze": Look(MazeView(), MazePainter, MazeExplainer, describe_maze),
    "cave": Look(CaveView(), CavePainter, CaveExplainer, describe_cave, private_boards=True),
    "ice": Look(IceView(), IcePainter, IceExplainer, describe_rink, is_puzzle=True),
}
