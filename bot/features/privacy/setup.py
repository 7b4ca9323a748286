"""Sets up `/privacy`."""

from bot.core.context import Context
from bot.features.privacy import commands


def setup(context: Context) -> None:
    """Register this feature with the core."""
    commands.register(context)
