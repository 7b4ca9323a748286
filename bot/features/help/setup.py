"""Sets up `/help`."""

from bot.core.context import Context
from bot.features.help import commands


def setup(context: Context) -> None:
    """Register this feature with the core."""
    commands.register(context)
