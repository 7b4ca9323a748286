"""The view for each of `game.modes.MODES`."""

from bot.views.maze import MazeView
from bot.views.mode_view import ModeView

MODE_VIEWS: dict[str, ModeView] = {"maze": MazeView(), "big maze": MazeView()}
