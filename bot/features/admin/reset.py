"""`/race-admin reset`, and its confirmation."""

import logging

from discord import app_commands

from bot.core.answering import answering, require_manager
from bot.core.context import Context
from bot.features.admin.screens import (
    ADMIN_ROUTE,
    RESET_ID,
    confirm_reset_frame,
)
from bot.language import later, say
from bot.storage.moderation import reset_leaderboards
from bot.transport.reply import Reply
from bot.views.frame import Drawing, Frame

log = logging.getLogger(__name__)


def register(context: Context) -> None:
    """Register `reset` and its buttons."""

    @app_commands.command(description=later("Delete all of this server's results, after a confirmation"))
    @answering
    async def reset(reply: Reply) -> None:
        require_manager(reply)
        await reply.post(confirm_reset_frame, private=True)

    async def on_button(tap: Reply) -> None:
        await tap.replace_when_ready(_reset(context, tap))

    context.commands.add_to_admin(reset)
    context.buttons.add(ADMIN_ROUTE, on_button)


async def _reset(context: Context, tap: Reply) -> Drawing:
    if tap.custom_id != RESET_ID:
        return lambda: Frame(say("Nothing was reset."))
    require_manager(tap)
    await reset_leaderboards(
        context.database, tap.location.id, as_of=tap.id, before_deleting=context.changes.about_to_reset
    )
    await context.changes.results_changed(tap.location.id)
    log.info("Server %d's leaderboards reset by user %d", tap.location.id, tap.user_id)
    return lambda: Frame(say("This server's boards are empty again."))
