"""What a game mode supplies to be drawn."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

from bot.views.buttons import RaceButtons
from bot.views.frame import Row
from game.course import Controls
from game.race import Race, Racer


@dataclass(frozen=True, slots=True)
class Picture:
    tiles: str
    caption: str
    progress: dict[int, str] = field(default_factory=dict)
    """By seat: how each racer is doing, in a few words."""


class ModeView(Protocol):
    def rules(self, controls: Controls) -> str:
        """Enough for a first race."""

    def hidden(self, race: Race) -> Picture:
        """The same size as `live`, so that the buttons stay where they are, but giving nothing away."""

    def live(self, race: Race) -> Picture: ...

    def final(self, race: Race) -> Picture: ...

    def effort(self, race: Race, racer: Racer) -> str:
        """What a finish took, against the best possible where that is known."""

    def controls(self, buttons: RaceButtons, on: bool) -> Sequence[Row]: ...


class OwnBoardView(Protocol):
    """What a mode adds if each racer plays on a private board. The racer is None before the start."""

    def own(self, racer: Racer | None) -> Picture: ...

    def own_controls(self, buttons: RaceButtons, racer: Racer | None) -> Sequence[Row]: ...
