"""The bot's one list of modes. `game.modes` has the rules of each."""

from collections.abc import Callable

from bot.language import say
from bot.modes.cave.look import CAVE
from bot.modes.cave.text import cave_rules
from bot.modes.hunt.text import hunt_rules
from bot.modes.hunt.words import AGENTS, HuntGuide
from bot.modes.ice.look import ICE
from bot.modes.ice.text import ice_rules
from bot.modes.maze.look import MAZE
from bot.modes.maze.text import maze_rules
from bot.modes.view import Guide
from game.course import Controls
from game.hunt import HUNT
from game.ladder import dials_of
from game.modes import RaceSettings

LOOKS = {
    "maze": MAZE,
    "big maze": MAZE,
    "ice": ICE,
    "cave": CAVE,
}
"""For each timed mode."""

GUIDES: dict[str, Guide] = {mode: look.view for mode, look in LOOKS.items()} | {HUNT: HuntGuide()}
"""For every mode."""

RULES_IN_WORDS: dict[str, Callable[[Controls], list[str]]] = {
    "maze": maze_rules,
    "big maze": maze_rules,
    "ice": ice_rules,
    "cave": cave_rules,
    HUNT: hunt_rules,
}
"""For every mode, its goal and then its rules, for people who have the text board."""


def describe_agent(settings: RaceSettings) -> str:
    """Say in a few words how the agent of a race plays."""
    difficulty = settings.difficulty
    return say(dials_of(difficulty).description if settings.is_timed else AGENTS[difficulty])


def has_private_boards(mode: str) -> bool:
    """Tell whether a mode's racers steer from a private board each."""
    return mode in LOOKS and LOOKS[mode].private_boards
