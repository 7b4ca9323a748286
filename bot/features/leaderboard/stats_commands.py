"""`/stats`."""

from functools import partial

import discord
from discord import app_commands

from bot.core.answering import answering
from bot.core.context import Context
from bot.errors import Refusal
from bot.features.leaderboard.stats_screens import stats_frame
from bot.language import later, say
from bot.models.rankings import Leaderboard
from bot.storage.seasons import place_cups
from bot.storage.stats import member_stats
from bot.tasks import unix_now
from bot.transport.reply import Reply
from bot.views.frame import Drawing
from game.daily import day_of


def register(context: Context) -> None:
    """Register `/stats`."""

    @app_commands.command(
        description=later("Races, rating, best times and recent form in this server or chat")
    )
    @app_commands.describe(member=later("Whose (default: your own)"))
    @answering
    async def stats(reply: Reply, member: discord.User | None = None) -> None:
        user_id = member.id if member else reply.user_id
        name = member.display_name if member else reply.user_name
        await reply.post_when_ready(_draw(context, reply, user_id, name))

    context.commands.add(stats, help_line=later("`/stats` Your record, or anyone's"))


async def _draw(context: Context, reply: Reply, user_id: int, name: str) -> Drawing:
    location_id = reply.location.id
    now = int(unix_now())
    await place_cups(context.database, location_id)
    stats = await member_stats(context.database, location_id, user_id, day_of(now), now)
    if stats.hidden:
        raise Refusal(_why_not_shown(context, reply, user_id))
    has_daily = Leaderboard.DAILY in context.screens.leaderboards
    return partial(stats_frame, name, stats, has_daily)


def _why_not_shown(context: Context, reply: Reply, user_id: int) -> str:
    """Only the member themselves is told of a ban."""
    if user_id != reply.user_id:
        return say("That member is hidden from this server's boards, so their stats are not shown.")
    if context.bans.is_banned(reply.location.id, user_id):
        return say("A moderator has banned you from playing in this server, so your stats are not shown.")
    return say("A moderator has hidden you from this server's boards, so your stats are not shown.")
