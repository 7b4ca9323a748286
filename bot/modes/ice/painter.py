"""Everyone on one rink."""

from bot.language import say
from bot.modes.maze.painter import MazePainter
from bot.modes.tiles import ROCK, TREASURE
from bot.pictures.ground import rink_ground


class IcePainter(MazePainter):
    ground_of = staticmethod(rink_ground)

    @staticmethod
    def key() -> str:
        return say("{rock} rock · {treasure} treasure · lines are trails", rock=ROCK, treasure=TREASURE)
