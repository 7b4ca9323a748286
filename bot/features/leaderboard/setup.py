"""Sets up `/leaderboard` and `/stats`."""

from bot.core.context import Context
from bot.features.leaderboard import commands, stats_commands


def setup(context: Context) -> None:
    """Register this feature with the core."""
    commands.register(context)
    stats_commands.register(context)
