"""Sets up the subcommands of `/race-admin` that belong to no way of playing."""

from bot.core.context import Context
from bot.features.admin import members, reset, server_setup, status, voiding


def setup(context: Context) -> None:
    """Register this feature with the core."""
    voiding.register(context)
    members.register(context)
    reset.register(context)
    server_setup.register(context)
    status.register(context)
