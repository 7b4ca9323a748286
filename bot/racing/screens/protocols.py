"""What an event, and a match, must be able to draw."""

from collections.abc import Sequence
from typing import Protocol

from bot.models.results import RaceRecord
from bot.views.frame import Frame, Row


class Screens(Protocol):
    """Draws the messages of an event."""

    @property
    def own_boards_show_others(self) -> bool:
        """Whether one racer's move changes the others' private boards."""

    def main(self) -> Frame:
        """Draw the message that was posted first: the channel's, or the private one of a race for one."""

    def own(self, user_id: int) -> Frame:
        """Draw a racer's private board beside it."""


class MatchScreens(Protocol):
    """Draws the game itself. `RaceScreens` chooses the moment, and adds the lobby and its buttons."""

    def controls(self, on: bool) -> Sequence[Row]:
        """Make the main message's buttons for moves."""

    def own_controls(self) -> Sequence[Row]:
        """Make a private board's buttons, as they are before the start."""

    def countdown(self, rows: Sequence[Row], way_to_unstick: str) -> Frame:
        """Draw the main message during the countdown. `way_to_unstick` is the hint for a slowed channel."""

    def board(self, rows: Sequence[Row]) -> Frame:
        """Draw the main message during play."""

    def result(self, record: RaceRecord) -> Frame:
        """Draw the main message once it is over."""

    def own_before_start(self, user_id: int) -> Frame:
        """Draw a private board during the lobby and the countdown."""

    def own_board(self, user_id: int) -> Frame:
        """Draw a private board during play."""
