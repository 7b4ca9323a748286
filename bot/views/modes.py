"""The view for each of `game.modes.MODES`."""

from bot.views.cave import CaveView
from bot.views.maze import MazeView
from bot.views.mode_view import ModeView, OwnBoardView

MODE_VIEWS: dict[str, ModeView] = {"maze": MazeView(), "big maze": MazeView(), "cave": CaveView()}
OWN_BOARD_VIEWS: dict[str, OwnBoardView] = {"cave": CaveView()}
"""The modes in which each racer plays on a private board."""
