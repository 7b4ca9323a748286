"""`/daily`, and its Play, Start, Practise and Share buttons."""

from functools import partial

from discord import app_commands

from bot.core.answering import answering
from bot.core.context import Context
from bot.features.daily.buttons import DAILY_ROUTE, day_of_id
from bot.features.daily.invitation_screens import invitation_frame, spent_frame
from bot.features.daily.result_screens import result_frame
from bot.features.daily.service import DailyRuns
from bot.features.daily.sharing import share_result
from bot.language import later
from bot.storage.daily import daily_result, spent_before_deletion
from bot.storage.daily_courses import load_course
from bot.storage.daily_streaks import personal_streak
from bot.storage.preferences import has_text_board
from bot.tasks import unix_now
from bot.transport.reply import Reply
from bot.views.frame import Drawing
from game.daily import day_of, time_limit_ms


def register(context: Context, dailies: DailyRuns) -> None:
    """Add the command, and the route of its buttons."""

    @app_commands.command(
        description=later("Today's ice puzzle, on a private board. Your first attempt counts")
    )
    @answering
    async def daily(reply: Reply) -> None:
        await _show_today(context, dailies, reply)

    context.commands.add(daily, help_line=later("`/daily` Today's puzzle, in private"), closed_by_ban=True)
    context.buttons.add(DAILY_ROUTE, partial(_on_button, context, dailies), closed_by_ban=True)


async def _show_today(context: Context, dailies: DailyRuns, reply: Reply) -> None:
    """Answer with the run under way, today's result or the invitation. Then get the coming rinks ready."""
    if dailies.resume(reply):
        return
    await reply.post_when_ready(_draw_today(context, reply), private=True)
    await dailies.courses.prepare(day_of(unix_now()))


async def _draw_today(context: Context, reply: Reply) -> Drawing:
    today = day_of(unix_now())
    if result := await daily_result(context.database, reply.user_id, today):
        return partial(result_frame, result, reply.location.id)
    if await spent_before_deletion(context.database, reply.user_id, today):
        return partial(spent_frame, today)
    course = await load_course(context.database, today)
    streak = await personal_streak(context.database, reply.user_id, today)
    reads_text = await has_text_board(context.database, reply.user_id)
    return partial(invitation_frame, today, course, streak, time_limit_ms(reads_text))


async def _on_button(context: Context, dailies: DailyRuns, tap: Reply) -> None:
    match tap.custom_id.split(":"):
        case [_, "share", day]:
            await share_result(context.database, tap, int(day))
        case [_, day, "play"]:
            await _play(context, dailies, tap, int(day))
        case [_, "play"]:  # released buttons name no day, so their message dates them
            await _play(context, dailies, tap, day_of_id(tap.tapped_message_id))
        case _:
            await _show_today(context, dailies, tap)


async def _play(context: Context, dailies: DailyRuns, tap: Reply, day: int) -> None:
    """Start a run. A button from another day only shows today's puzzle, so that it spends no attempt."""
    if day == day_of(unix_now()):
        dailies.open(tap)
    else:
        await _show_today(context, dailies, tap)
