"""`/race-admin hide`, `unhide`, `ban` and `unban`."""

import logging
from functools import partial

import discord
from discord import app_commands

from bot.core.answering import answering, require_manager
from bot.core.context import Context
from bot.errors import Refusal
from bot.features.admin.screens import (
    banned_frame,
    visibility_frame,
)
from bot.language import later, say
from bot.storage.members import is_hidden
from bot.storage.moderation import (
    hide_member,
    unhide_member,
)
from bot.transport.reply import Reply
from bot.views.frame import Drawing

log = logging.getLogger(__name__)


def register(context: Context) -> None:
    """Register the four subcommands that act on a member."""

    @app_commands.command(description=later("Hide a member from the boards"))
    @app_commands.describe(member=later("Which member"))
    @answering
    async def hide(reply: Reply, member: discord.User) -> None:
        await reply.post_when_ready(_hide(context, reply, member, hidden=True), private=True)

    @app_commands.command(description=later("Show a hidden member on the boards again"))
    @app_commands.describe(member=later("Which member"))
    @answering
    async def unhide(reply: Reply, member: discord.User) -> None:
        await reply.post_when_ready(_hide(context, reply, member, hidden=False), private=True)

    @app_commands.command(description=later("Stop a member playing here, and pass their titles on"))
    @app_commands.describe(member=later("Which member"))
    @answering
    async def ban(reply: Reply, member: discord.User) -> None:
        await reply.post_when_ready(_ban(context, reply, member, banned=True), private=True)

    @app_commands.command(description=later("Lift a ban, and give the member's results and titles back"))
    @app_commands.describe(member=later("Which member"))
    @answering
    async def unban(reply: Reply, member: discord.User) -> None:
        await reply.post_when_ready(_ban(context, reply, member, banned=False), private=True)

    context.commands.add_to_admin(hide)
    context.commands.add_to_admin(unhide)
    context.commands.add_to_admin(ban)
    context.commands.add_to_admin(unban)


async def _hide(context: Context, reply: Reply, member: discord.User, hidden: bool) -> Drawing:
    require_manager(reply)
    if hidden:
        await hide_member(context.database, reply.location.id, member.id, member.display_name)
    else:
        await unhide_member(context.database, reply.location.id, member.id)
    await context.changes.results_changed(reply.location.id)
    return await _describe_member(context, reply.location.id, member)


async def _ban(context: Context, reply: Reply, member: discord.User, banned: bool) -> Drawing:
    require_manager(reply)
    if banned and member.id == reply.user_id:  # in mid-race, that would spare them a defeat
        raise Refusal(say("You cannot ban yourself."))
    await context.bans.change(reply.location.id, member.id, banned)
    log.info("User %d %s by user %d", member.id, "banned" if banned else "unbanned", reply.user_id)
    if banned:
        context.arena.send_off(reply.location.id, member.id)
    await context.changes.results_changed(reply.location.id)
    return await _describe_member(context, reply.location.id, member)


async def _describe_member(context: Context, guild_id: int, member: discord.User) -> Drawing:
    if context.bans.is_banned(guild_id, member.id):
        return partial(banned_frame, member.display_name)
    hidden = await is_hidden(context.database, guild_id, member.id)
    return partial(visibility_frame, member.display_name, hidden)
