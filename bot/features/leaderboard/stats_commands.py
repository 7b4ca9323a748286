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
        await reply.post_when_ready(_draw(context, reply.location.id, user_id, name))

    context.commands.add(stats, help_line=later("`/stats` Your record, or anyone's"))


async def _draw(context: Context, location_id: int, user_id: int, name: str) -> Drawing:
    now = int(unix_now())
    await place_cups(context.database, location_id)
    stats = await member_stats(context.database, location_id, user_id, day_of(now), now)
    if stats.hidden:
        raise Refusal(say("That member is hidden from this server's boards, so their stats are not shown."))
    has_daily = Leaderboard.DAILY in context.screens.leaderboards
    return partial(stats_frame, name, stats, has_daily)
