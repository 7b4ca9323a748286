"""`/leaderboard`, with its selects and paging."""

import asyncio
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial

from discord import app_commands

from bot.core.answering import answering, require_manager
from bot.core.buttons import STALE_BUTTON
from bot.core.choices import DIFFICULTY_OR_RIVAL_CHOICES, MODE_CHOICES, choices
from bot.core.context import Context
from bot.errors import Refusal
from bot.features.leaderboard.controls import (
    ALL_TIME,
    LEADERBOARD_ROUTE,
    PERIODS,
    TABLE_ROUTE,
    follow_control,
    is_offered,
    leaderboard_of,
)
from bot.features.leaderboard.screens import leaderboard_frame, season_frame
from bot.features.leaderboard.season_file import table_frame
from bot.language import later, say
from bot.models.rankings import AnyLeaderboard, Leaderboard, LeaderboardChoice, RivalLeaderboard
from bot.models.seasons import Season
from bot.storage.leaderboards import Rankings, latest_leaderboards
from bot.storage.members import is_hidden
from bot.storage.seasons import load_season, place_cups
from bot.tasks import unix_now
from bot.transport.reply import Reply
from bot.views.frame import Drawing
from game.daily import day_of
from game.difficulty import DEFAULT_DIFFICULTY
from game.ladder import RIVAL
from game.modes import DEFAULT_MODE, RaceSettings

_BOARD_OPTION = (later("rating"), later("daily"), later("cups"), later("season"))
"""The value of each `Leaderboard`, spelled out for the catalogue."""


def register(context: Context) -> None:
    """Register `/leaderboard`, with the leaderboards that features have offered, and its controls."""

    @app_commands.command(description=later("The best racers in this server or chat"))
    @app_commands.describe(
        difficulty=later("Default: that of the last race here"),
        mode=later("Default: that of the last race here"),
        board=later("Ratings, the daily puzzle, cups or the season, instead of wins and times"),
        period=later("Default: all time"),
    )
    @app_commands.choices(
        difficulty=DIFFICULTY_OR_RIVAL_CHOICES,
        mode=MODE_CHOICES,
        board=choices(value for value in _BOARD_OPTION if value in context.screens.leaderboards),
        period=choices(PERIODS),
    )
    @answering
    async def leaderboard(
        reply: Reply,
        difficulty: str | None = None,
        mode: str | None = None,
        board: str | None = None,
        period: str = ALL_TIME,
    ) -> None:
        this_month = PERIODS[period]

        async def first_page() -> Drawing:
            chosen: AnyLeaderboard
            if board:
                chosen = Leaderboard(board)
            else:
                chosen = await _latest_played(context, reply.location.id, mode, difficulty, this_month)
            return await _draw(context, reply, LeaderboardChoice(chosen, this_month))

        await reply.post_when_ready(first_page())

    context.commands.add(leaderboard, help_line=later("`/leaderboard` The best racers here"))
    context.buttons.add(LEADERBOARD_ROUTE, partial(_on_control, context))
    context.buttons.add(TABLE_ROUTE, partial(_download_table, context))


async def _latest_played(
    context: Context, location_id: int, mode: str | None, difficulty: str | None, this_month: bool
) -> AnyLeaderboard:
    """Find the latest played leaderboard that can take the given options, and put those in for its own."""
    for latest in await latest_leaderboards(context.database, location_id, _start_of_period(this_month)):
        match latest:
            case RaceSettings():
                return leaderboard_of(mode or latest.mode, difficulty or latest.difficulty)
            case RivalLeaderboard():
                return leaderboard_of(mode or latest.mode, difficulty or RIVAL)
            case Leaderboard() if latest in context.screens.leaderboards and not (mode or difficulty):
                return latest
    return leaderboard_of(mode or DEFAULT_MODE, difficulty or DEFAULT_DIFFICULTY)


def _start_of_period(this_month: bool) -> int:
    today = datetime.fromtimestamp(unix_now(), UTC)
    return int(datetime(today.year, today.month, 1, tzinfo=UTC).timestamp()) if this_month else 0


async def _on_control(context: Context, tap: Reply) -> None:
    """Show the page that a control leads to. Others may be reading a public one, so that stays as it is."""
    try:
        choice = follow_control(tap.custom_id, tap.choice)
    except (KeyError, ValueError):
        raise Refusal(say(STALE_BUTTON)) from None
    if not is_offered(choice.leaderboard, context.screens.leaderboards):
        raise Refusal(say(STALE_BUTTON))
    if tap.message_is_private:
        await tap.replace_when_ready(_draw(context, tap, choice))
    else:
        await tap.post_when_ready(_draw(context, tap, choice), private=True)


async def _draw(context: Context, reply: Reply, choice: LeaderboardChoice) -> Drawing:
    hidden = await is_hidden(context.database, reply.location.id, reply.user_id)
    viewer_name = None if hidden else reply.user_name
    offered = context.screens.leaderboards
    if choice.leaderboard is Leaderboard.SEASON:
        season = await _load_season(context, reply, choice.season)
        page = choice.page if season.ranking(reply.user_id, choice.page).page else 0
        may_download = reply.permissions.manage_guild
        return partial(season_frame, season, page, offered, reply.user_id, viewer_name, may_download)
    since = _start_of_period(choice.this_month)
    ranked = Rankings(context.database, reply.location.id, reply.user_id, since, choice.page)
    match choice.leaderboard:
        case Leaderboard.RATING:
            queries = [ranked.ratings()]
        case Leaderboard.DAILY:
            queries = [ranked.daily_scores(day_of(unix_now())), ranked.daily_medals()]
        case Leaderboard.CUPS:
            queries = [ranked.cups_won()]
        case RivalLeaderboard(mode):
            queries = [ranked.rival_levels(mode)]
        case RaceSettings(is_timed=False):
            queries = [ranked.wins(choice.leaderboard)]
        case RaceSettings():
            queries = [ranked.wins(choice.leaderboard), ranked.times(choice.leaderboard)]
    rankings = await asyncio.gather(*queries)
    if choice.page and not any(ranking.page for ranking in rankings):  # the leaderboard has shrunk
        return await _draw(context, reply, replace(choice, page=0))
    return partial(leaderboard_frame, choice, rankings, offered, viewer_name)


async def _download_table(context: Context, tap: Reply) -> None:
    async def table() -> Drawing:
        season = await _load_season(context, tap, int(tap.custom_id.partition(":")[2]))
        return partial(table_frame, season, tap.locale)

    require_manager(tap)
    await tap.post_when_ready(table(), private=True)


async def _load_season(context: Context, reply: Reply, number: int) -> Season:
    await place_cups(context.database, reply.location.id)
    return await load_season(context.database, reply.location.id, number)
