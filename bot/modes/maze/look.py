"""Puts together how the maze is shown."""

from bot.modes.look import Artists, Look
from bot.modes.maze.emoji import MazeView
from bot.modes.maze.text import describe_maze, describe_route, maze_rules


def _load_artists() -> Artists:
    from bot.modes.maze.explainer import MazeExplainer
    from bot.modes.maze.painter import MazePainter

    return Artists(MazePainter, MazeExplainer)


MAZE = Look(
    view=MazeView(),
    rules_in_words=maze_rules,
    describe=describe_maze,
    load_artists=_load_artists,
    describe_route=describe_route,
)
