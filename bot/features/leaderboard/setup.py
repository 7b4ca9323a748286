"""Sets up `/leaderboard` and `/stats`."""

from bot.core.context import Context
from bot.features.leaderboard import commands, stats_commands


def setup(context: Context) -> None:
    commands.register(context)
    stats_commands.register(context)
