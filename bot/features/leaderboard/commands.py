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
from bot.features.leaderboard.screens import (
    ALL_TIME,
    LEADERBOARD_ROUTE,
    PERIODS,
    TABLE_ROUTE,
    board_of,
    follow_control,
    leaderboard_frame,
    season_frame,
)
from bot.features.leaderboard.season_file import table_frame
from bot.language import later, say
from bot.models.rankings import AnyLeaderboard, BoardChoice, Leaderboard, RivalLeaderboard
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


def register(context: Context) -> None:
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
        board=choices([later("rating"), later("daily"), later("cups"), later("season")]),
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
        async def first_page() -> Drawing:
            this_month = PERIODS[period]
            if board:
                return await _draw(context, reply, BoardChoice(Leaderboard(board), this_month))
            latest = await latest_leaderboards(
                context.database, reply.location.id, _start_of_period(this_month)
            )
            return await _draw(context, reply, BoardChoice(_pick(latest, mode, difficulty), this_month))

        await reply.post_when_ready(first_page())

    context.commands.add(leaderboard, help_line=later("`/leaderboard` The best racers here"))
    context.buttons.add(LEADERBOARD_ROUTE, partial(_on_control, context))
    context.buttons.add(TABLE_ROUTE, partial(_download_table, context))


def _pick(latest: list[AnyLeaderboard], mode: str | None, difficulty: str | None) -> AnyLeaderboard:
    """The latest board that can take the given options, with those in place of its own."""
    for board in latest:
        match board:
            case RaceSettings():
                return board_of(mode or board.mode, difficulty or board.difficulty)
            case RivalLeaderboard():
                return board_of(mode or board.mode, difficulty or RIVAL)
            case Leaderboard() if not (mode or difficulty):
                return board
    return board_of(mode or DEFAULT_MODE, difficulty or DEFAULT_DIFFICULTY)


def _start_of_period(this_month: bool) -> int:
    today = datetime.fromtimestamp(unix_now(), UTC)
    return int(datetime(today.year, today.month, 1, tzinfo=UTC).timestamp()) if this_month else 0


async def _on_control(context: Context, tap: Reply) -> None:
    """Others may be reading a public board, so whoever turns its pages gets a private copy."""
    try:
        choice = follow_control(tap.custom_id, tap.choice)
    except (KeyError, ValueError):
        raise Refusal(say(STALE_BUTTON)) from None
    if tap.message_is_private:
        await tap.replace_when_ready(_draw(context, tap, choice))
    else:
        await tap.post_when_ready(_draw(context, tap, choice), private=True)


async def _draw(context: Context, reply: Reply, choice: BoardChoice) -> Drawing:
    hidden = await is_hidden(context.database, reply.location.id, reply.user_id)
    asker = None if hidden else reply.user_name
    if choice.board is Leaderboard.SEASON:
        season = await _season(context, reply, choice.season)
        page = choice.page if season.ranking(reply.user_id, choice.page).page else 0
        return partial(season_frame, season, page, reply.user_id, asker, reply.permissions.manage_guild)
    since = _start_of_period(choice.this_month)
    ranked = Rankings(context.database, reply.location.id, reply.user_id, since, choice.page)
    match choice.board:
        case Leaderboard.RATING:
            queries = [ranked.ratings()]
        case Leaderboard.DAILY:
            queries = [ranked.daily_scores(day_of(unix_now())), ranked.daily_medals()]
        case Leaderboard.CUPS:
            queries = [ranked.cups_won()]
        case RivalLeaderboard(mode):
            queries = [ranked.rival_levels(mode)]
        case RaceSettings():
            queries = [ranked.wins(choice.board), ranked.times(choice.board)]
    rankings = await asyncio.gather(*queries)
    if choice.page and not any(ranking.page for ranking in rankings):  # the board has shrunk
        return await _draw(context, reply, replace(choice, page=0))
    return partial(leaderboard_frame, choice, rankings, asker)


async def _download_table(context: Context, tap: Reply) -> None:
    async def table() -> Drawing:
        season = await _season(context, tap, int(tap.custom_id.partition(":")[2]))
        return partial(table_frame, season, tap.locale)

    require_manager(tap)
    await tap.post_when_ready(table(), private=True)


async def _season(context: Context, reply: Reply, number: int) -> Season:
    await place_cups(context.database, reply.location.id)
    return await load_season(context.database, reply.location.id, number)
