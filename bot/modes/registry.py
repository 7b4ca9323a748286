"""How each of `game.modes.MODES` looks in a message."""

from dataclasses import dataclass

from bot.modes.cave.emoji import CaveView
from bot.modes.cave.text import describe_cave
from bot.modes.ice.emoji import IceView
from bot.modes.ice.text import describe_rink
from bot.modes.maze.emoji import MazeView
from bot.modes.maze.text import describe_maze
from bot.modes.view import ModeView
from bot.modes.wording import Describer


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
