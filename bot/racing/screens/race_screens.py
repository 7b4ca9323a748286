"""What the messages of a race show in each of its phases."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from bot.language import say
from bot.models.state import Phase, RaceState
from bot.modes.registry import LOOKS
from bot.racing.screens.board import board_frame, countdown_frame, shared_controls
from bot.racing.screens.lobby import called_off_frame, lobby_frame
from bot.racing.screens.own_board import left_frame, racing_frame, waiting_frame
from bot.racing.screens.result import result_frame
from bot.views.buttons import COSTLY, Command, RaceButtons
from bot.views.frame import Drawing, Frame, Row
from game.race import MAX_PEOPLE


class Screens(Protocol):
    @property
    def own_boards_show_others(self) -> bool: ...

    def main(self) -> Frame:
        """The message that was posted first: the channel's, or the private one of a race for one."""

    def own(self, user_id: int) -> Frame:
        """A racer's private board beside it."""


class OneScreen(ABC):
    """For an event with no boards beside the main one."""

    own_boards_show_others = False

    @abstractmethod
    def main(self) -> Frame: ...

    def own(self, user_id: int) -> Frame:
        return self.main()


@dataclass(frozen=True, slots=True)
class FixedScreen(OneScreen):
    drawing: Drawing

    def main(self) -> Frame:
        return self.drawing()


class RaceScreens:
    """A single race or a rematch. Other events' screens change the parts that differ."""

    def __init__(self, state: RaceState) -> None:
        self._state, self._look = state, LOOKS[state.description.settings.mode]
        self.own_boards_show_others = not self._look.private_boards

    @property
    def _buttons(self) -> RaceButtons:
        return RaceButtons.of(self._state.description)

    def main(self) -> Frame:
        state = self._state
        match state.phase:
            case Phase.LOBBY:
                return self._lobby()
            case Phase.COUNTDOWN:
                return countdown_frame(state, self._rows_before_start(), self._way_to_unstick())
            case Phase.REVEALING | Phase.RUNNING:
                return board_frame(state, self._board_rows())
            case Phase.OVER if state.record:
                return result_frame(self._buttons, state, state.record)
            case _:
                return called_off_frame(state)

    def own(self, user_id: int) -> Frame:
        state = self._state
        if state.under_way and (racer := state.race.people.get(user_id)):
            return racing_frame(self._buttons, state, racer)
        if state.over and not state.staying:
            return self.main()
        return self._waiting(user_id) if user_id in state.lobby.names else left_frame()

    def _lobby(self) -> Frame:
        state = self._state
        row = self._buttons.row(Command.START, Command.JOIN, Command.LEAVE, Command.MORE)
        heading = say("Racers · {taken} of {seats}", taken=len(state.lobby.names), seats=MAX_PEOPLE)
        return lobby_frame(state, self._about(), heading, (row,))

    def _about(self) -> list[str]:
        settings = self._state.description.settings
        about = [self._look.view.goal(settings.controls)]
        if settings.kind.has_handicap:
            about.append(say("Quicker racers start later. Not rated."))
        return about

    def _waiting(self, user_id: int) -> Frame:
        return waiting_frame(self._buttons, self._state, user_id)

    def _rows_before_start(self) -> Sequence[Row]:
        return [*shared_controls(self._buttons, on=False), self._buttons.row(Command.JOIN, *COSTLY)]

    def _board_rows(self) -> Sequence[Row]:
        """Where there are arrows, a latecomer joins by tapping one."""
        buttons, first = self._buttons, Command.JOIN if self._look.private_boards else Command.BOARD
        return [*shared_controls(buttons, on=True), buttons.row(first, *COSTLY)]

    def _way_to_unstick(self) -> str:
        return say("Discord is slow here. Stuck? Tap {button}.", button=say("Join"))
