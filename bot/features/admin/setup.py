"""Sets up the subcommands of `/race-admin` that belong to no way of playing."""

from bot.core.context import Context
from bot.features.admin import commands, server_setup, status


def setup(context: Context) -> None:
    commands.register(context)
    server_setup.register(context)
    status.register(context)
