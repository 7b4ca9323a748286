"""The agent's thoughts on ice, which are those that it has in a maze."""

from bot.modes.maze.explainer import MazeExplainer
from bot.pictures.ground import rink_ground


class IceExplainer(MazeExplainer):
    ground_of = staticmethod(rink_ground)
