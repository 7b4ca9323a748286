"""Sets up `/daily` and the morning post."""

from functools import partial

from bot.core.context import Context
from bot.core.permissions import serves
from bot.features.daily import commands
from bot.features.daily.format import DAILY_RUN
from bot.features.daily.morning_post import MorningPosts
from bot.features.daily.service import DailyRuns
from bot.models.rankings import Leaderboard


def setup(context: Context) -> None:
    """Register this feature with the core."""
    dailies = DailyRuns(context.arena, context.events, serves=partial(serves, context.client))
    context.arena.formats.register(DAILY_RUN)
    commands.register(context, dailies)
    context.screens.offer_leaderboard(Leaderboard.DAILY)

    mornings = MorningPosts(context.client, context.database, context.bot_messages, context.language_of)
    context.jobs.add(mornings.job)
    context.screens.offer_morning_post(mornings)
