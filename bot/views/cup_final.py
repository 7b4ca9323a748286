"""A cup's final, on the cup's own message."""

from collections.abc import Sequence

from bot.language import say
from bot.views.board import shared_controls
from bot.views.buttons import Command
from bot.views.frame import Frame, Row
from bot.views.lobby import lobby_frame
from bot.views.names import Namer
from bot.views.screens import RaceScreens


class FinalScreens(RaceScreens):
    """Nobody can join, start or stop it, so its buttons are the same throughout."""

    def _lobby(self, name: Namer) -> Frame:
        return lobby_frame(self._state, self._about(), say("Finalists"), self._board_rows(), name)

    def _rows_before_start(self) -> Sequence[Row]:
        return self._board_rows()

    def _board_rows(self) -> Sequence[Row]:
        # The row above may open the board already, and Discord refuses two buttons with one id.
        board = () if self._look.private_boards else (Command.BOARD,)
        return [
            *shared_controls(self._buttons, on=True),
            self._buttons.row(*board, Command.RULES, Command.LEAVE),
        ]

    def _way_to_unstick(self) -> str:
        return say("Discord is slow here. Stuck? Tap an arrow.")
