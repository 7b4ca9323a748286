"""What a game mode supplies to be drawn."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from bot.views.buttons import RaceButtons
from bot.views.frame import Row
from game.course import Controls, ModeRun
from game.race import Race, Racer


class Picture(NamedTuple):
    tiles: str
    caption: str = ""
    key: str = ""
    """What the buttons below it do."""


class ModeView(Protocol[ModeRun]):
    """Draws one mode's course and rules in emoji."""

    def summary(self) -> str:
        """One line for `/help`."""

    def goal(self, controls: Controls) -> str:
        """A sentence or two for the lobby."""

    def rules(self) -> str:
        """The rest, which is one tap away."""

    def hidden(self, race: Race[ModeRun]) -> Picture:
        """The same size as `live`, so that the buttons stay where they are, but giving nothing away."""

    def live(self, race: Race[ModeRun], viewer: Racer[ModeRun] | None) -> Picture:
        """There is no viewer on a shared board. A viewer always sees themselves."""

    def status(self, race: Race[ModeRun], racer: Racer[ModeRun]) -> str:
        """How a racer is doing, in a few words."""

    def final(self, run: ModeRun) -> Picture:
        """The course once the race is over, given the best run."""

    def effort(self, run: ModeRun, taps: int | None) -> str:
        """What a run took, against the best possible where that is known. The agent makes no taps."""

    def progress(self, run: ModeRun) -> str:
        """How far a run got."""

    def controls(self, buttons: RaceButtons, racer: Racer[ModeRun] | None, shifted: bool) -> Sequence[Row]:
        """Those of a private board. There is no racer before the start.

        The moves never come last, so that no other screen's only row takes their place.
        """
