"""What the messages of a race show in each of its phases."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from bot.language import say
from bot.models.state import Phase, RaceState
from bot.modes.registry import ALL_LOOKS, has_private_boards
from bot.racing.match_types import MATCH_TYPES
from bot.racing.screens.lobby import called_off_frame, lobby_frame
from bot.racing.screens.own_board import left_frame
from bot.views.buttons import COSTLY, Command, RaceButtons
from bot.views.frame import Drawing, Frame, Row
from game.race import MAX_PEOPLE


class OneScreen(ABC):
    """The screens of an event with no boards beside the main one."""

    own_boards_show_others = False

    @abstractmethod
    def main(self) -> Frame: ...

    def own(self, user_id: int) -> Frame:
        return self.main()


@dataclass(frozen=True, slots=True)
class FixedScreen(OneScreen):
    """Shows one drawing, for a message with no race on it."""

    drawing: Drawing

    def main(self) -> Frame:
        return self.drawing()


class RaceScreens:
    """Draws a single race or a rematch. Other events' screens change the parts that differ."""

    def __init__(self, state: RaceState) -> None:
        mode = state.description.settings.mode
        self._state = state
        self._guide = ALL_LOOKS[mode].view
        self._has_private_boards = has_private_boards(mode)
        self._match_screens = MATCH_TYPES[mode].screens(state)
        self.own_boards_show_others = not self._has_private_boards

    @property
    def _buttons(self) -> RaceButtons:
        return RaceButtons.of(self._state.description)

    @cached_property
    def _buttons_in_play(self) -> RaceButtons:
        """Made once and not for each frame, as the settings in their ids cannot change after the lobby."""
        return self._buttons

    def main(self) -> Frame:
        """Draw the main message for the phase that the race is in."""
        state = self._state
        match state.phase:
            case Phase.LOBBY:
                return self._lobby()
            case Phase.COUNTDOWN:
                return self._match_screens.countdown(self._rows_before_start(), self._way_to_unstick())
            case Phase.REVEALING | Phase.RUNNING:
                return self._match_screens.board(self._board_rows())
            case Phase.OVER if state.record:
                return self._match_screens.result(state.record)
            case _:
                return called_off_frame(state)

    def own(self, user_id: int) -> Frame:
        """Draw a person's private board for the phase that the race is in."""
        state = self._state
        if state.under_way and state.involves(user_id):
            return self._match_screens.own_board(user_id)
        if state.over and not state.staying:
            return self.main()
        return self._waiting(user_id) if user_id in state.lobby.players else left_frame()

    def _lobby(self) -> Frame:
        state = self._state
        row = self._buttons.row(Command.START, Command.JOIN, Command.LEAVE, Command.MORE)
        heading = say("Racers · {taken} of {seats}", taken=len(state.lobby.players), seats=MAX_PEOPLE)
        return lobby_frame(state, self._about(), heading, (row,))

    def _about(self) -> list[str]:
        settings = self._state.description.settings
        about = [self._guide.goal(settings.controls)]
        if settings.kind.has_handicap:
            about.append(say("Quicker racers start later. Not rated."))
        return about

    def _waiting(self, user_id: int) -> Frame:
        return self._match_screens.own_before_start(user_id)

    def _rows_before_start(self) -> Sequence[Row]:
        return [*self._match_screens.controls(on=False), self._buttons.row(Command.JOIN, *COSTLY)]

    def _board_rows(self) -> Sequence[Row]:
        """Where there are arrows, a latecomer joins by tapping one."""
        first = Command.JOIN if self._has_private_boards else Command.BOARD
        return [*self._match_screens.controls(on=True), self._buttons_in_play.row(first, *COSTLY)]

    def _way_to_unstick(self) -> str:
        return say("Discord is slow here. Stuck? Tap {button}.", button=say("Join"))
