"""Sets up the Replay, Share and Why? buttons."""

from bot.core.context import Context
from bot.features.replay import commands


def setup(context: Context) -> None:
    """Register this feature with the core."""
    commands.register(context)
