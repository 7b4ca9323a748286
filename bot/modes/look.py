"""The record that tells the bot how to show a mode."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from bot.modes.view import ModeView, Picture
from bot.modes.wording import Describer
from bot.views.frame import Field
from game.course import Controls

if TYPE_CHECKING:
    from bot.pictures.canvas import Painter
    from bot.pictures.explainer import Explainer


class Artists(NamedTuple):
    """The classes that draw a mode's films."""

    painter: type[Painter]
    """Draws the replay."""
    explainer: type[Explainer]
    """Draws Why?."""


@dataclass(frozen=True, slots=True)
class Look:
    """How one mode is shown."""

    view: ModeView
    """Draws the course in emoji."""
    describe: Describer
    """Puts the course into words, for the text board."""
    load_artists: Callable[[], Artists]
    """Imports the mode's pictures. Only a worker calls it, which keeps Pillow out of the serving process."""
    blank: Callable[[], Picture] | None = None
    """Draws what `view.hidden` would for any generated course. A mode that is slow to prepare has this, so
    that its course can still be made during the countdown."""
    describe_route: Callable[[Any, Controls], Field] | None = None
    """Puts into words the route that `view.final` draws for a run, if it draws one."""
    private_boards: bool = False
    """Whether racers steer from a private board each."""
    is_puzzle: bool = False
    """Whether the route is the secret. No leader and no move of the agent's is then named, as that would give
    it away, and the result gives the answer, which is the caption of the final picture."""
