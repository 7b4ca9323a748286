"""What a game mode supplies to show its agent thinking."""

from collections.abc import Iterator
from random import Random
from typing import Any, NamedTuple, Protocol

from PIL import Image

from bot.language import later, say
from bot.pictures.canvas import Ink
from game.course import RivalMove

SCENE_WIDTH = 520
"""What a scene should fit in. Captions are sized to be read when a phone shrinks this."""

_ACTIONS = {
    "left": later("Move left"),
    "up": later("Move up"),
    "right": later("Move right"),
    "down": later("Move down"),
    "dig left": later("Dig left"),
    "dig up": later("Dig up"),
    "dig right": later("Dig right"),
    "dig down": later("Dig down"),
    # Translators: the agent's action of letting a turn pass.
    "wait": later("Wait"),
    "restart": later("Start again"),
}


class Caption(NamedTuple):
    """A line of text under a frame."""

    text: str
    ink: Ink = Ink.WHITE


class Explainer(Protocol):
    """Turns one mode's agent into the frames and captions of Why?."""

    def __init__(self, course: Any) -> None: ...

    @staticmethod
    def key() -> str:
        """Say what the picture's signs mean."""

    def think(self, difficulty: str, rng: Random) -> Iterator[tuple[RivalMove, Any]]:
        """Yield the course's `agent_moves`, each with the thought behind it."""

    def paint(self, run: Any, thought: Any | None, /) -> Image.Image:
        """Paint the run before a move. With no thought, it shows only where things are."""

    def status(self, run: Any) -> str:
        """Say how far the run has got, in a few words."""

    def reason(self, run: Any, move: RivalMove, thought: Any, /) -> Caption:
        """Say why the move is about to be made."""

    def remarks(self, run: Any, move: RivalMove, thought: Any, /) -> list[Caption]:
        """Say what is out of the ordinary in this move. The film lingers on each remark."""


def action_in_words(action: str) -> str:
    """Word one of the agent's actions."""
    return say(_ACTIONS[action])
