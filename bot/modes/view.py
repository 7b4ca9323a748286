"""What a game mode supplies to be drawn."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple, Protocol

from bot.views.buttons import RaceButtons
from bot.views.frame import Row
from game.course import Controls, ModeRun
from game.race import Race, Racer


class Picture(NamedTuple):
    """A course drawn in emoji, with the lines that go with it."""

    tiles: str
    caption: str = ""
    key: str = ""
    """What the buttons below it do."""
    covered: Mapping[int, str] = MappingProxyType({})
    """By seat, the animal that is drawn over each racer who cannot be seen."""


class Guide(Protocol):
    """Explains a mode to players."""

    def summary(self) -> str:
        """Return the mode's one line for `/help`."""

    def goal(self, controls: Controls) -> str:
        """Say how to win, in a sentence or two for the lobby."""

    def rules(self) -> str:
        """Return the rest of the rules, which are one tap away."""


class ModeView(Guide, Protocol[ModeRun]):
    """Draws the course of a timed mode in emoji."""

    def hidden(self, race: Race[ModeRun]) -> Picture:
        """Draw the course before the start, giving nothing away.

        It is the same size as `live`, so that the buttons stay where they are.
        """

    def live(self, race: Race[ModeRun], viewer: Racer[ModeRun] | None) -> Picture:
        """Draw the race as it stands. A viewer always sees themselves; a shared board has no viewer."""

    def status(self, race: Race[ModeRun], racer: Racer[ModeRun]) -> str:
        """Say how a racer is doing, in a few words."""

    def final(self, run: ModeRun) -> Picture:
        """Draw the course once the race is over, given the best run."""

    def effort(self, run: ModeRun, taps: int | None) -> str:
        """Say what a run took, against the best possible where that is known. The agent makes no taps."""

    def progress(self, run: ModeRun) -> str:
        """Say how far a run got."""

    def controls(self, buttons: RaceButtons, racer: Racer[ModeRun] | None, shifted: bool) -> Sequence[Row]:
        """Return the buttons of a private board. There is no racer before the start.

        The moves never come last, so that no other screen's only row appears where they were.
        """
