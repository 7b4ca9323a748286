"""The Replay button."""

import asyncio
from functools import partial

from bot.commands.context import Context
from bot.errors import Refusal
from bot.language import say
from bot.storage.races import load_race
from bot.transport.reply import Reply
from bot.views.buttons import REPLAY_ROUTE
from bot.views.frame import Drawing
from bot.views.replay.film import film, replay_frame

MAX_RENDERS = 4
"""One being drawn, and the rest waiting for it."""


def register(context: Context) -> None:
    slots = asyncio.Semaphore(MAX_RENDERS)

    async def on_button(tap: Reply) -> None:
        if slots.locked():
            raise Refusal(say("Other replays are being drawn. Try again in a few seconds."))
        async with slots:
            await tap.post_when_ready(_draw(context, tap), private=True)

    context.routes[REPLAY_ROUTE] = on_button


async def _draw(context: Context, tap: Reply) -> Drawing:
    record = await load_race(context.database, tap.place.id, int(tap.custom_id.partition(":")[2]))
    if record is None or not record.racers:
        raise Refusal(say("That race has been deleted, so there is no replay."))
    return partial(replay_frame, record, await context.renderer.run(film, record, tap.language))
