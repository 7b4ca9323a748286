"""The agent's thoughts on ice, which are those that it has in a maze."""

from bot.modes.maze.explainer import MazeExplainer
from bot.pictures.ground import rink_ground


class IceExplainer(MazeExplainer):
    """Shows the agent's thoughts as in a maze, on other ground."""

    ground_of = staticmethod(rink_ground)
