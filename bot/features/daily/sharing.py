"""The Share button, which posts a daily result for the whole channel."""

from functools import partial

from bot.core.answering import post_for_all
from bot.errors import Refusal
from bot.features.daily.result_screens import shared_frame
from bot.language import say
from bot.storage.daily import daily_result
from bot.storage.daily_shares import claim_share, release_share
from bot.storage.daily_streaks import location_streak
from bot.storage.database import Database
from bot.storage.races import load_race
from bot.transport.reply import Reply
from bot.views.frame import Drawing


async def share_result(database: Database, tap: Reply, day: int) -> None:
    """Post a person's result of that day, once in each channel."""
    is_posted = await post_for_all(tap, partial(_claim_and_draw, database, tap, day))
    if not is_posted:
        await release_share(database, tap.user_id, day, tap.channel_id)


async def _claim_and_draw(database: Database, tap: Reply, day: int) -> Drawing:
    """Gather what the share shows. Its streak is that of where it is posted, not of where it was played."""
    result = await daily_result(database, tap.user_id, day)
    if result is None or result.finish is None or not result.is_ranked:
        raise Refusal(say("You have no result for that day."))
    race = await load_race(database, result.guild_id, result.race_id)
    gains = race.daily_course.taps_that_gained(race.racers[0].inputs) if race and race.racers else []
    streak_here = await location_streak(database, tap.location.id, day)
    if not await claim_share(database, tap.user_id, day, tap.channel_id):
        raise Refusal(say("You have already shared that result here."))
    return partial(shared_frame, result, gains, tap.user_name, tap.location, streak_here)
