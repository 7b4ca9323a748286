"""The bot's one list of modes. `game.modes` has the rules of each."""

from bot.modes.cave.look import CAVE
from bot.modes.hunt.words import HuntGuide
from bot.modes.ice.look import ICE
from bot.modes.maze.look import MAZE
from bot.modes.view import Guide
from game.hunt import HUNT

LOOKS = {
    "maze": MAZE,
    "big maze": MAZE,
    "ice": ICE,
    "cave": CAVE,
}
"""For each timed mode."""

GUIDES: dict[str, Guide] = {mode: look.view for mode, look in LOOKS.items()} | {HUNT: HuntGuide()}
"""For every mode."""


def has_private_boards(mode: str) -> bool:
    """Tell whether a mode's racers steer from a private board each."""
    return mode in LOOKS and LOOKS[mode].private_boards
