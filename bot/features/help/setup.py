"""Sets up `/help`."""

from bot.core.context import Context
from bot.features.help import commands


def setup(context: Context) -> None:
    commands.register(context)
