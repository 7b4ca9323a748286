"""Paints a replay's frames of a rink, with everyone in the one picture."""

from bot.language import say
from bot.modes.maze.painter import MazePainter
from bot.modes.tiles import ROCK, TREASURE
from bot.pictures.ground import rink_ground


class IcePainter(MazePainter):
    """Paints the runs on a rink as in a maze, on other ground."""

    ground_of = staticmethod(rink_ground)

    @staticmethod
    def key() -> str:
        return say("{rock} rock · {treasure} treasure · lines are trails", rock=ROCK, treasure=TREASURE)
