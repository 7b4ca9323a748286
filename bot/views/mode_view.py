"""What a game mode supplies to be drawn."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

from bot.views.buttons import RaceButtons
from bot.views.frame import Row
from game.course import Controls, ModeRun
from game.race import Race, Racer


@dataclass(frozen=True, slots=True)
class Picture:
    tiles: str
    caption: str
    progress: dict[int, str] = field(default_factory=dict)
    """By seat: how each racer is doing, in a few words."""


class ModeView(Protocol[ModeRun]):
    def rules(self, controls: Controls) -> str:
        """Enough for a first race."""

    def hidden(self, race: Race[ModeRun]) -> Picture:
        """The same size as `live`, so that the buttons stay where they are, but giving nothing away."""

    def live(self, race: Race[ModeRun]) -> Picture: ...

    def final(self, race: Race[ModeRun]) -> Picture: ...

    def waiting(self) -> Picture:
        """A private board before the start."""

    def own(self, race: Race[ModeRun], racer: Racer[ModeRun]) -> Picture:
        """A private board."""

    def effort(self, race: Race[ModeRun], racer: Racer[ModeRun]) -> str:
        """What a finish took, against the best possible where that is known."""

    def controls(self, buttons: RaceButtons, racer: Racer[ModeRun] | None, on: bool = True) -> Sequence[Row]:
        """The moves. There is no racer on a shared board, or before the start."""
