"""The bot's one list of modes. `game.modes.MODES` has the rules of each."""

from bot.modes.cave.look import CAVE
from bot.modes.ice.look import ICE
from bot.modes.maze.look import MAZE

LOOKS = {
    "maze": MAZE,
    "big maze": MAZE,
    "ice": ICE,
    "cave": CAVE,
}
