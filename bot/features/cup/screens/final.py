"""A cup's final, on the cup's own message and on its finalists' private boards."""

from collections.abc import Sequence
from dataclasses import replace

from bot.features.cup.screens.buttons import CupAction, cup_button, play_division
from bot.language import say
from bot.models.cups import CupState
from bot.models.state import RaceState
from bot.racing.screens.board import shared_controls
from bot.racing.screens.lobby import lobby_frame
from bot.racing.screens.race_screens import RaceScreens
from bot.views.buttons import Command
from bot.views.frame import Frame, Row


class FinalScreens(RaceScreens):
    """Draws a cup's final. Nobody can join, start or stop it, so its buttons are the same throughout."""

    def __init__(self, cup: CupState, state: RaceState) -> None:
        super().__init__(state)
        self._cup_id = cup.record.header.id
        self._has_divisions = bool(cup.record.cup.awaited_in_divisions)
        self.own_boards_show_others = False  # eight more edits for each move would starve the public one

    def own(self, user_id: int) -> Frame:
        """Draw a finalist's private board. One with nothing left to press leads back to the card."""
        frame = super().own(user_id)
        return frame if frame.rows else replace(frame, rows=((cup_button(self._cup_id, CupAction.SHOW),),))

    def _waiting(self, user_id: int) -> Frame:
        frame = super()._waiting(user_id)
        return replace(frame, body=f"{frame.body}\n{say('No course by then? Tap an arrow.')}")

    def _lobby(self) -> Frame:
        return lobby_frame(self._state, self._about(), say("Finalists"), self._board_rows())

    def _rows_before_start(self) -> Sequence[Row]:
        return self._board_rows()

    def _board_rows(self) -> Sequence[Row]:
        # The row above may have these already, and Discord refuses two buttons with one id.
        extras = () if self._has_private_boards else (Command.BOARD, Command.RULES)
        division = [(play_division(self._cup_id),)] if self._has_divisions else []
        return [
            *shared_controls(self._buttons, on=True),
            self._buttons.row(*extras, Command.LEAVE),
            *division,
        ]

    def _way_to_unstick(self) -> str:
        return say("Discord is slow here. Stuck? Tap an arrow.")
