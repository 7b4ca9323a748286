"""The Replay and Why? buttons."""

import asyncio
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any

from bot.commands.context import Context
from bot.errors import Refusal
from bot.language import say
from bot.models.results import RaceRecord
from bot.storage.races import load_race
from bot.transport.reply import Reply
from bot.views.buttons import REPLAY_ROUTE, WHY_ROUTE
from bot.views.frame import Drawing
from bot.views.replay.film import film, replay_frame
from bot.views.replay.why import film_why, why_frame
from bot.workers import WorkerFailed

MAX_RENDERS = 4
"""One being drawn, and the rest waiting for it."""


def register(context: Context) -> None:
    slots = asyncio.Semaphore(MAX_RENDERS)

    async def on_button(draw: Callable[[Context, Reply], Coroutine[Any, Any, Drawing]], tap: Reply) -> None:
        if slots.locked():
            raise Refusal(say("Other replays are being drawn. Try again in a few seconds."))
        async with slots:
            try:
                await tap.post_when_ready(draw(context, tap), private=True)
            except WorkerFailed:
                raise Refusal(say("I could not finish drawing that. Try again in a moment.")) from None

    context.routes[REPLAY_ROUTE] = partial(on_button, _draw_replay)
    context.routes[WHY_ROUTE] = partial(on_button, _draw_why)


async def _draw_replay(context: Context, tap: Reply) -> Drawing:
    record = await _load(context, tap)
    return partial(replay_frame, record, await context.renderer.run(film, record, tap.language))


async def _draw_why(context: Context, tap: Reply) -> Drawing:
    record = await _load(context, tap)
    if not (agent := record.moving_agent):
        raise Refusal(say("The agent made no move in that race."))
    settings, seed = record.header.settings, record.header.seed
    filmed = await context.renderer.run(
        film_why, settings.mode, record.layout, settings.difficulty, seed, agent.inputs, tap.language
    )
    return lambda _name: why_frame(record, agent, filmed)


async def _load(context: Context, tap: Reply) -> RaceRecord:
    record = await load_race(context.database, tap.place.id, int(tap.custom_id.partition(":")[2]))
    if record is None or not record.racers:
        raise Refusal(say("That race has been deleted, so there is no replay."))
    return record
