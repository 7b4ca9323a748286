"""How each of `game.modes.MODES` looks in a message."""

from dataclasses import dataclass

from bot.views.courses.cave import CaveView
from bot.views.courses.ice import IceView
from bot.views.courses.maze import MazeView
from bot.views.courses.mode_view import ModeView
from bot.views.text.cave import describe_cave
from bot.views.text.ice import describe_rink
from bot.views.text.maze import describe_maze
from bot.views.text.wording import Describer


@dataclass(frozen=True, slots=True)
class Look:
    view: ModeView
    describe: Describer
    private_boards: bool = False
    """Whether racers steer from a private board each."""
    is_puzzle: bool = False
    """If so, no leader is named, as that would mark the good moves. The result gives the answer, which is
    the caption of the final picture."""


LOOKS = {
    "maze": Look(MazeView(), describe_maze),
    "big maze": Look(MazeView(), describe_maze),
    "cave": Look(CaveView(), describe_cave, private_boards=True),
    "ice": Look(IceView(), describe_rink, is_puzzle=True),
}
