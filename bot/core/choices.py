"""The choices that several commands offer."""

from collections.abc import Iterable

from discord import app_commands

from game.difficulty import DIFFICULTY_SETTINGS
from game.ladder import DIFFICULTIES
from game.modes import ALL_MODES, MODES


def choices(values: Iterable[str]) -> list[app_commands.Choice[str]]:
    """Make an option's choices, each of which is named by its value."""
    return [app_commands.Choice(name=str(value), value=str(value)) for value in values]


MODE_CHOICES = choices(ALL_MODES)
TIMED_MODE_CHOICES = choices(MODES)
DIFFICULTY_CHOICES = choices(DIFFICULTY_SETTINGS)
DIFFICULTY_OR_RIVAL_CHOICES = choices(DIFFICULTIES)
