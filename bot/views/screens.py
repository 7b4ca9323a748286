"""What the messages of a race show in each of its phases."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Protocol

from bot.models.series import Series
from bot.models.state import Phase, RaceState
from bot.views.board import board_frame, board_rows, countdown_frame
from bot.views.buttons import RaceButtons
from bot.views.frame import Drawing, Frame
from bot.views.lobby import called_off_frame, lobby_frame
from bot.views.names import Namer
from bot.views.own_board import left_frame, own_controls, racing_frame, waiting_frame
from bot.views.result import result_frame
from bot.views.series import interval_frame, podium_frame
from bot.views.words import reason_for


class Screens(Protocol):
    @property
    def own_boards_show_others(self) -> bool: ...

    def main(self, name: Namer) -> Frame:
        """The message that was posted first: the channel's, or the private one of a race for one."""

    def own(self, user_id: int, name: Namer) -> Frame:
        """A racer's private board beside it."""


class OneScreen(ABC):
    """For a stage with no boards beside the main one."""

    own_boards_show_others = False

    @abstractmethod
    def main(self, name: Namer) -> Frame: ...

    def own(self, user_id: int, name: Namer) -> Frame:
        return self.main(name)


@dataclass(frozen=True, slots=True)
class Still(OneScreen):
    drawing: Drawing

    def main(self, name: Namer) -> Frame:
        return self.drawing(name)


class RaceScreens:
    def __init__(self, state: RaceState) -> None:
        self._state = state
        self.own_boards_show_others = not state.description.private_boards

    def main(self, name: Namer) -> Frame:
        state, buttons, series = self._state, RaceButtons.of(self._state.description), self._series()
        match state.phase:
            case Phase.COUNTDOWN:
                return countdown_frame(buttons, state, name)
            case Phase.REVEALING | Phase.RUNNING:
                return board_frame(buttons, state, name)
            case _ if series and (state.waiting or state.staying):
                rows = board_rows(buttons, state.description.private_boards, on=False)
                return interval_frame(series, state, rows, name)
            case _ if series:
                return podium_frame(buttons, series, state, name)
            case Phase.LOBBY:
                return lobby_frame(buttons, state, name)
            case Phase.OVER:
                return result_frame(buttons, state, name)
            case Phase.CALLED_OFF:
                return called_off_frame(buttons, reason_for(state.reason))

    def own(self, user_id: int, name: Namer) -> Frame:
        state, buttons, series = self._state, RaceButtons.of(self._state.description), self._series()
        if state.under_way and (racer := state.race.people.get(user_id)):
            return racing_frame(buttons, state, racer, name)
        if state.over and not state.staying:
            return self.main(name)
        if user_id not in state.lobby.names:
            return left_frame()
        if series and state.phase is not Phase.COUNTDOWN:
            return interval_frame(series, state, own_controls(buttons, None), name)
        return waiting_frame(buttons, state, user_id, name)

    def _series(self) -> Series | None:
        """The series of several rounds that this race is in, once one of them is over."""
        series = self._state.description.series
        if series and series.rounds > 1 and (series.earlier or self._state.phase is Phase.OVER):
            return series
        return None
