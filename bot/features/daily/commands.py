"""`/daily`, and its Play, Start, Practise and Share buttons."""

from functools import partial

from discord import app_commands

from bot.core.answering import answering, post_for_all
from bot.core.context import Context
from bot.errors import Refusal
from bot.features.daily.buttons import DAILY_ROUTE, day_of_id
from bot.features.daily.invitation_screens import invitation_frame, spent_frame
from bot.features.daily.result_screens import result_frame, shared_frame
from bot.features.daily.service import DailyRuns
from bot.language import later, say
from bot.storage.daily import claim_share, daily_result, release_share, spent_before_deletion
from bot.storage.daily_courses import load_course
from bot.storage.daily_streaks import location_streak, personal_streak
from bot.storage.preferences import has_text_board
from bot.storage.races import load_race
from bot.tasks import unix_now
from bot.transport.reply import Reply
from bot.views.frame import Drawing
from game.daily import day_of, time_limit_ms


def register(context: Context, dailies: DailyRuns) -> None:
    @app_commands.command(
        description=later("Today's ice puzzle, on a private board. Your first attempt counts")
    )
    @answering
    async def daily(reply: Reply) -> None:
        await _show_today(context, dailies, reply)

    context.commands.add(daily, help_line=later("`/daily` Today's puzzle, in private"), closed_by_ban=True)
    context.buttons.add(DAILY_ROUTE, partial(_on_button, context, dailies), closed_by_ban=True)


async def _show_today(context: Context, dailies: DailyRuns, reply: Reply) -> None:
    if not dailies.resume(reply):
        await reply.post_when_ready(_today(context, reply), private=True)
        await dailies.courses.prepare(day_of(unix_now()))


async def _today(context: Context, reply: Reply) -> Drawing:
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
            await _share(context, tap, int(day))
        case [_, day, "play"]:
            await _play(context, dailies, tap, int(day))
        case [_, "play"]:  # released buttons name no day, so their message dates them
            await _play(context, dailies, tap, day_of_id(tap.tapped_message_id))
        case _:
            await _show_today(context, dailies, tap)


async def _play(context: Context, dailies: DailyRuns, tap: Reply, day: int) -> None:
    """A button from another day must not spend today's attempt."""
    if day == day_of(unix_now()):
        dailies.open(tap)
    else:
        await _show_today(context, dailies, tap)


async def _share(context: Context, tap: Reply, day: int) -> None:
    if not await post_for_all(tap, partial(_shared, context, tap, day)):
        await release_share(context.database, tap.user_id, day, tap.channel_id)


async def _shared(context: Context, tap: Reply, day: int) -> Drawing:
    result = await daily_result(context.database, tap.user_id, day)
    if result is None or result.finish is None or not result.is_ranked:
        raise Refusal(say("You have no result for that day."))
    race = await load_race(context.database, result.guild_id, result.race_id)
    gains = race.daily_course.taps_that_gained(race.racers[0].inputs) if race and race.racers else []
    streak_here = await location_streak(context.database, tap.location.id, day)
    if not await claim_share(context.database, tap.user_id, day, tap.channel_id):
        raise Refusal(say("You have already shared that result here."))
    return partial(shared_frame, result, gains, tap.user_name, tap.location, streak_here)
