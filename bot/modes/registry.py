"""The bot's one list of modes. `game.modes` has the rules of each."""

from bot.modes.cave.look import CAVE
from bot.modes.hunt.look import HUNT_LOOK
from bot.modes.ice.look import ICE
from bot.modes.look import AnyLook, Look
from bot.modes.maze.look import MAZE
from game.hunt import HUNT

ALL_LOOKS: dict[str, AnyLook] = {
    "maze": MAZE,
    "big maze": MAZE,
    "ice": ICE,
    "cave": CAVE,
    HUNT: HUNT_LOOK,
}

LOOKS = {mode: look for mode, look in ALL_LOOKS.items() if isinstance(look, Look)}
"""Those of the timed modes."""


def has_private_boards(mode: str) -> bool:
    """Tell whether a mode's racers steer from a private board each."""
    return ALL_LOOKS[mode].private_boards
