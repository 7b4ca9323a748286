"""The record that tells the bot how to show a mode."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from bot.modes.view import Guide, ModeView, Picture
from bot.modes.wording import Describer
from bot.views.frame import Field
from game.course import Controls
from game.ladder import dials_of

if TYPE_CHECKING:
    from bot.pictures.canvas import Painter
    from bot.pictures.explainer import Explainer


class Artists(NamedTuple):
    """The classes that draw a mode's films."""

    painter: type[Painter]
    """Draws the replay."""
    explainer: type[Explainer]
    """Draws Why?."""


def _describe_pace(difficulty: str) -> str:
    return dials_of(difficulty).description


@dataclass(frozen=True, slots=True, kw_only=True)
class AnyLook:
    """What the bot needs of every mode, however it is played."""

    view: Guide
    """Explains it to players."""
    rules_in_words: Callable[[Controls], list[str]]
    """Gives its goal and then its rules, for people who have the text board."""
    describe_agent: Callable[[str], str] = _describe_pace
    """Says in a few words how the agent plays at a difficulty. They are marked with `later`."""
    private_boards: bool = False
    """Whether racers steer from a private board each."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Look(AnyLook):
    """How a timed mode is shown."""

    view: ModeView
    """Also draws the course in emoji."""
    describe: Describer
    """Puts the course into words, for the text board."""
    load_artists: Callable[[], Artists]
    """Imports the mode's pictures. Only a worker calls it, which keeps Pillow out of the serving process."""
    blank: Callable[[], Picture] | None = None
    """Draws what `view.hidden` would for any generated course. A mode that is slow to prepare has this, so
    that its course can still be made during the countdown."""
    describe_route: Callable[[Any, Controls], Field] | None = None
    """Puts into words the route that `view.final` draws for a run, if it draws one."""
    is_puzzle: bool = False
    """Whether the route is the secret. No leader and no move of the agent's is then named, as that would give
    it away, and the result gives the answer, which is the caption of the final picture."""
