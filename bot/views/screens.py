"""What the messages of a race show in each of its phases."""

from dataclasses import dataclass
from typing import Protocol

from bot.models.state import Phase, RaceState
from bot.views.board import board_frame
from bot.views.buttons import RaceButtons
from bot.views.frame import Drawing, Frame
from bot.views.lobby import called_off_frame, countdown_frame, lobby_frame
from bot.views.names import Namer
from bot.views.own_board import own_frame
from bot.views.result import result_frame
from bot.views.words import reason_for


class Screens(Protocol):
    def main(self, name: Namer) -> Frame:
        """The message that was posted first: the channel's, or the private one of a race for one."""

    def own(self, user_id: int, name: Namer) -> Frame:
        """A racer's private board beside it."""


@dataclass(frozen=True, slots=True)
class Still:
    """The same on every message."""

    drawing: Drawing

    def main(self, name: Namer) -> Frame:
        return self.drawing(name)

    def own(self, user_id: int, name: Namer) -> Frame:
        return self.drawing(name)


class RaceScreens:
    def __init__(self, state: RaceState) -> None:
        self._state, description = state, state.description
        self._buttons = RaceButtons(description.id, description.settings, description.private_boards)

    def main(self, name: Namer) -> Frame:
        state, buttons = self._state, self._buttons
        match state.phase:
            case Phase.LOBBY:
                return lobby_frame(buttons, state.lobby, state.lobby_closes_at, name)
            case Phase.COUNTDOWN:
                return countdown_frame(
                    buttons, state.lobby, state.race, state.seconds_left, state.slowed, name
                )
            case Phase.REVEALING | Phase.RUNNING:
                return board_frame(buttons, state.race, state.started_at, state.receipt, name)
            case Phase.OVER:
                return result_frame(buttons, state.race, state.receipt, reason_for(state.reason), name)
            case Phase.CALLED_OFF:
                return called_off_frame(buttons, reason_for(state.reason))

    def own(self, user_id: int, name: Namer) -> Frame:
        return own_frame(self._buttons, self._state, user_id)
