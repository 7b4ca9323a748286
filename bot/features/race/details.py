"""The Details button under a result."""

from functools import partial

from bot.core.context import Context
from bot.errors import Refusal
from bot.features.race.details_screen import details_frame
from bot.language import say
from bot.storage.preferences import has_text_board
from bot.storage.races import load_race
from bot.storage.ratings import rating_changes
from bot.transport.reply import Reply
from bot.views.buttons import DETAILS_ROUTE, StoredRace
from bot.views.frame import Drawing


def register(context: Context) -> None:
    """Answer the Details button."""

    async def on_button(tap: Reply) -> None:
        await tap.post_when_ready(_draw(context, tap), private=True)

    context.buttons.add(DETAILS_ROUTE, context.buttons.once(on_button))


async def _draw(context: Context, tap: Reply) -> Drawing:
    race = StoredRace.parse(tap.custom_id)
    record = await load_race(context.database, tap.location.id, race.id)
    if record is None or not record.racers:
        raise Refusal(say("That race has been deleted."))
    ratings = await rating_changes(context.database, record.header.id)
    in_words = await has_text_board(context.database, tap.user_id)
    return partial(details_frame, record, race, ratings, context.arena.formats.offers, in_words=in_words)
