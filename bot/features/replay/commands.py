"""The Replay, Share and Why? buttons."""

import asyncio
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any

from bot.core.answering import post_for_all
from bot.core.buttons import STALE_BUTTON
from bot.core.context import Context
from bot.errors import Refusal
from bot.features.replay.screens import replay_frame, why_frame
from bot.films.jobs import draw_replay, draw_why
from bot.language import say
from bot.models.results import RaceRecord
from bot.repeats import Repeats
from bot.storage.races import load_race
from bot.storage.sharing import public_part
from bot.transport.reply import Reply
from bot.views.buttons import REPLAY_ROUTE, SHARE_ROUTE, WHY_ROUTE, StoredRace, share_rows
from bot.views.frame import Drawing
from bot.workers import WorkerFailed

MAX_RENDERS = 4
"""One being drawn, and the rest waiting for it."""
SHARE_AGAIN_AFTER_S = 600

Draw = Callable[[Context, Reply], Coroutine[Any, Any, Drawing]]


def register(context: Context) -> None:
    """Register the three buttons, which share one queue for the renderer."""
    slots = asyncio.Semaphore(MAX_RENDERS)
    shared = Repeats(within=SHARE_AGAIN_AFTER_S)

    async def render(draw: Draw, tap: Reply) -> Drawing:
        if slots.locked():
            raise Refusal(say("Other replays are being drawn. Try again in a few seconds."))
        async with slots:
            try:
                return await draw(context, tap)
            except WorkerFailed:
                raise Refusal(say("I could not finish drawing that. Try again in a moment.")) from None

    async def show(draw: Draw, tap: Reply) -> None:
        await tap.post_when_ready(render(draw, tap), private=True)

    async def share(tap: Reply) -> None:
        claim = (tap.channel_id, tap.custom_id)
        if shared.is_repeat(claim):
            raise Refusal(say("That replay has already been shared here."))
        is_seen = False
        try:
            is_seen = await post_for_all(tap, partial(render, _draw_for_sharing, tap))
        finally:
            if not is_seen:
                shared.forget(claim)

    context.buttons.add(REPLAY_ROUTE, context.buttons.once(partial(show, _draw_replay)))
    context.buttons.add(WHY_ROUTE, context.buttons.once(partial(show, _draw_why)))
    context.buttons.add(SHARE_ROUTE, share, closed_by_ban=True)


async def _draw_replay(context: Context, tap: Reply) -> Drawing:
    record = await _load(context, tap)
    film = await context.renderer.run(draw_replay, record, tap.language)
    race = StoredRace.parse(tap.custom_id)
    race_format = context.arena.formats.of(record.header.settings.kind)
    return partial(replay_frame, record, race_format, race, film, share_rows(record, race))


async def _draw_for_sharing(context: Context, tap: Reply) -> Drawing:
    """Draw a public replay, and draw it again if a void, a hiding or a deletion has come meanwhile."""
    record = await _load_public(context, tap)
    while True:
        film = await context.renderer.run(draw_replay, record, tap.language_of_message(private=False))
        drawn = record
        record = await _load_public(context, tap)
        if record == drawn:
            race_format = context.arena.formats.of(record.header.settings.kind)
            return partial(replay_frame, record, race_format, StoredRace.parse(tap.custom_id), film, ())


async def _load_public(context: Context, tap: Reply) -> RaceRecord:
    """Load as much of the tapped race as everyone may see. Raises Refusal."""
    record = await _load(context, tap)
    if record.header.settings.kind.is_private_run:
        raise Refusal(say(STALE_BUTTON))
    public = await public_part(context.database, record)
    if not public:
        raise Refusal(say("That race is off the boards, so it cannot be shared."))
    return public


async def _draw_why(context: Context, tap: Reply) -> Drawing:
    record = await _load(context, tap)
    agent = record.moving_agent
    if not agent:
        raise Refusal(say("The agent made no move in that race."))
    film = await context.renderer.run(draw_why, record, agent, tap.language)
    return lambda: why_frame(record, agent, film)


async def _load(context: Context, tap: Reply) -> RaceRecord:
    record = await load_race(context.database, tap.location.id, StoredRace.parse(tap.custom_id).id)
    if record is None or all(racer.is_anonymous for racer in record.racers):
        raise Refusal(say("That race has been deleted, so there is no replay."))
    return record
