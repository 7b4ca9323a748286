"""The screens of a timed match."""

from collections.abc import Sequence
from functools import cached_property

from bot.models.results import RaceRecord
from bot.models.state import RaceState
from bot.racing.screens.board import board_frame, countdown_frame, shared_controls
from bot.racing.screens.own_board import own_controls, racing_frame, waiting_frame
from bot.racing.screens.protocols import MatchScreens
from bot.racing.screens.result import result_frame
from bot.views.buttons import RaceButtons
from bot.views.frame import Frame, Row


class TimedScreens(MatchScreens):
    """Shows everyone's runs on one course, and who got home first."""

    def __init__(self, state: RaceState) -> None:
        self._state = state

    @property
    def _buttons(self) -> RaceButtons:
        return RaceButtons.of(self._state.description)

    @cached_property
    def _buttons_in_play(self) -> RaceButtons:
        """Made once and not for each frame, as the settings in their ids cannot change after the lobby."""
        return self._buttons

    def controls(self, on: bool) -> Sequence[Row]:
        return shared_controls(self._buttons_in_play if on else self._buttons, on)

    def own_controls(self) -> Sequence[Row]:
        return own_controls(self._buttons, self._state, None)

    def countdown(self, rows: Sequence[Row], way_to_unstick: str) -> Frame:
        return countdown_frame(self._state, rows, way_to_unstick)

    def board(self, rows: Sequence[Row]) -> Frame:
        return board_frame(self._state, rows)

    def result(self, record: RaceRecord) -> Frame:
        return result_frame(self._state, record)

    def own_before_start(self, user_id: int) -> Frame:
        return waiting_frame(self._buttons, self._state, user_id)

    def own_board(self, user_id: int) -> Frame:
        return racing_frame(self._buttons_in_play, self._state, self._state.race.people[user_id])
