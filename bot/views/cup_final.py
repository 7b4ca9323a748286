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

    def _countdown_rows(self) -> Sequence[Row]:
        return self._board_rows()

    def _board_rows(self, on: bool = True) -> Sequence[Row]:
        buttons = self._buttons
        # The row above may open the board already, and Discord refuses two buttons with one id.
        board = () if self._look.private_boards else (buttons.own_board(needed=False),)
        # Translators: a button that leaves a race or a cup.
        leave = buttons.button(Command.LEAVE, say("Leave"))
        return [*shared_controls(buttons, on), (*board, buttons.rules(), leave)]

    def _way_to_unstick(self) -> str:
        return say("Discord is slow here. Stuck? Tap an arrow.")
