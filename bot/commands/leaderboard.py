"""`/leaderboard`."""

from functools import partial

from discord import app_commands

from bot.commands.context import DIFFICULTY_CHOICES, MODE_CHOICES, Context, answering
from bot.storage.leaderboards import fastest_times, most_wins
from bot.storage.races import latest_settings
from bot.transport.reply import Reply
from bot.views.frame import Drawing
from bot.views.leaderboard import leaderboard_frame
from game.modes import RaceSettings


def register(context: Context) -> None:
    @context.tree.command(description="This server's best racers")
    @app_commands.describe(
        difficulty="Default: that of this server's last race", mode="Default: that of this server's last race"
    )
    @app_commands.choices(difficulty=DIFFICULTY_CHOICES, mode=MODE_CHOICES)
    @answering
    async def leaderboard(reply: Reply, difficulty: str | None = None, mode: str | None = None) -> None:
        await reply.post_when_ready(_draw(context, reply, difficulty, mode))


async def _draw(context: Context, reply: Reply, difficulty: str | None, mode: str | None) -> Drawing:
    latest = await latest_settings(context.database, reply.guild_id)
    settings = RaceSettings(mode or latest.mode, difficulty or latest.difficulty)
    wins = await most_wins(context.database, reply.guild_id, reply.user_id, settings)
    times = await fastest_times(context.database, reply.guild_id, reply.user_id, settings)
    return partial(leaderboard_frame, settings, wins, times)
