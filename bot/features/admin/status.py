"""`/race-admin status`: times frames through the writer that races use, under this channel's limits."""

import asyncio
import logging
import math
import platform
from contextlib import suppress
from functools import partial
from importlib.metadata import version
from typing import NamedTuple

import discord
from discord import app_commands

from bot import metrics
from bot.core.answering import answering, require_manager
from bot.core.context import Context
from bot.core.permissions import post_obstacle, role_obstacle, server_in_reach
from bot.errors import Refusal
from bot.features.admin.status_report import FRAMES, PACE_MS, EditLimit, Status, Stored, Timing
from bot.features.admin.status_screens import status_frame, testing_frame
from bot.language import languages, later, say
from bot.language.catalogue import translations
from bot.models.results import SaveState
from bot.models.state import Reason
from bot.racing.messages import EventMessages
from bot.storage import setups
from bot.storage.activity import activity, players_by_week
from bot.storage.database import StorageError
from bot.storage.probe import ROOM_FOR_ANY_RESULT, can_save
from bot.tasks import now, unix_now
from bot.transport.live_message import LiveMessage
from bot.transport.loop_lag import BEHIND_S
from bot.transport.pacing import ChannelPace
from bot.transport.reply import Reply
from bot.transport.stalls import Stalls
from bot.views.frame import Frame
from bot.views.words import reason_for

log = logging.getLogger(__name__)

ONCE_IN_S = 60
LAST_FRAME_WITHIN_S = 3.0
DATABASE_WITHIN_S = 3.0


def register(context: Context) -> None:
    started_at = now()
    free_at: dict[int, float] = {}

    @app_commands.command(description=later("Check that the bot runs smoothly here"))
    @answering
    async def status(reply: Reply) -> None:
        require_manager(reply)
        context.arena.admission.refuse_if_closing()
        for location_id in [location_id for location_id, at in free_at.items() if at <= now()]:
            del free_at[location_id]
        if reply.location.id in free_at:
            wait = math.ceil(free_at[reply.location.id] - now())
            raise Refusal(say("This check runs once a minute. Try again in {seconds} s.", seconds=wait))
        free_at[reply.location.id] = now() + ONCE_IN_S
        # No limit refuses a standing message, and a bot at its limits is the one that needs checking.
        context.arena.open_standing(reply.channel, partial(_check, context, reply, started_at))

    context.commands.add_to_admin(status)


async def _check(context: Context, reply: Reply, started_at: float, messages: EventMessages) -> None:
    screen = _Screen(messages, reply.language)
    if not await screen.message.open(reply, private=True):
        return
    if timing := await _time_frames(context, messages, screen):
        status = Status(
            can_save=await _can_save(context),
            timing=timing,
            versions={
                "treasure-race": version("treasure-race"),
                platform.python_implementation(): f"{platform.python_version()}, {platform.system()}",
                "discord.py": discord.__version__,
            },
            uptime_s=now() - started_at,
            edit_limit=_edit_limit(),
            limits_met=metrics.counts(metrics.RATE_LIMITS, by="scope"),
            failed_saves=round(metrics.value(metrics.FAILED_SAVES)),
            channel_slowed=messages.pace.is_slowed(now()),
            faulty_languages=[language for language in languages() if translations(language).faults],
            stored=await _stored(context, reply.location.id),
        )
        log.info("Status in channel %d: %s, %s", reply.channel_id, timing.verdict.name.lower(), timing)
        screen.frame = status_frame(status)
    else:
        screen.frame = Frame(reason_for(Reason.RESTART))
    screen.message.refresh(urgent=True)
    await screen.message.settle(reply.expires_at - now())


class _Screen:
    def __init__(self, messages: EventMessages, language: str) -> None:
        self.frame = testing_frame(0)
        self.pace = ChannelPace(messages.pace.loop_lag)
        """A new one, or the check would time the channel's back-off from a limit that may be gone."""
        self.message = LiveMessage(lambda: self.frame, self.pace, messages.tasks, lambda: None, language)


async def _time_frames(context: Context, messages: EventMessages, screen: _Screen) -> Timing | None:
    """None if the bot has begun to stop."""
    moved_at: list[float] = []
    shown_at: list[float] = []
    all_arrived, loop_delay_s = asyncio.Event(), 0.0

    def on_shown(at: float) -> None:
        shown_at.append(at)
        if len(shown_at) == FRAMES:
            all_arrived.set()

    stalls = Stalls()
    watching = messages.tasks.spawn(stalls.watch())
    start, before = now(), _Traffic.so_far()
    for move in range(1, FRAMES + 1):
        moved_at.append(start + move * PACE_MS / 1000)
        await asyncio.sleep(moved_at[-1] - now())
        if context.arena.closing:
            return None
        loop_delay_s = max(loop_delay_s, messages.pace.loop_lag.delay_s)
        screen.frame = testing_frame(move)
        screen.message.refresh(on_shown=on_shown)
    with suppress(TimeoutError):
        await asyncio.wait_for(all_arrived.wait(), LAST_FRAME_WITHIN_S)
    watching.cancel()
    ends = shown_at + [now()] * (FRAMES - len(shown_at))
    return Timing(
        delays_ms=[round(1000 * (end - moved)) for moved, end in zip(moved_at, ends, strict=True)],
        frames_shown=len(set(shown_at)),
        all_arrived=all_arrived.is_set(),
        limited=screen.pace.is_slowed(now()) or _is_bot_limited(before),
        loop_delay_ms=round(1000 * loop_delay_s),
        busy=loop_delay_s > BEHIND_S,
        stalled_ms=round(1000 * max(map(stalls.seconds_between, moved_at, ends))),
    )


class _Traffic(NamedTuple):
    edits: int
    pauses: int

    @classmethod
    def so_far(cls) -> "_Traffic":
        limits = metrics.counts(metrics.RATE_LIMITS, by="scope")
        edits = metrics.counts(metrics.REQUESTS, by="kind").get("edit", 0)
        return cls(edits, limits.get("global", 0) + limits.get("edge", 0))


def _is_bot_limited(before: _Traffic) -> bool:
    """By a pause that began meanwhile, by an earlier one that let no edit out, or by the stated limit."""
    after, limit = _Traffic.so_far(), _edit_limit()
    is_tight = limit is not None and 1000 * limit.seconds / limit.edits > PACE_MS
    return after.pauses > before.pauses or after.edits == before.edits or is_tight


def _edit_limit() -> EditLimit | None:
    edits = round(metrics.value(metrics.EDIT_LIMIT))
    return EditLimit(edits, metrics.value(metrics.EDIT_WINDOW)) if edits else None


async def _can_save(context: Context) -> bool:
    """A race that is still trying shows what a rehearsal may miss, such as one table that cannot grow."""
    if not await can_save(context.database, DATABASE_WITHIN_S, room=ROOM_FOR_ANY_RESULT):
        return False
    receipts = [session.recorder.receipt for session in context.arena.sessions.values()]
    return not any(receipt.state is SaveState.RETRYING for receipt in receipts)


async def _stored(context: Context, guild_id: int) -> Stored | None:
    try:
        async with asyncio.timeout(DATABASE_WITHIN_S):
            used = await activity(context.database, unix_now())
            this_week, last_week = await players_by_week(context.database, guild_id, int(used.at))
            post = await setups.morning_post(context.database, guild_id)
            role = await setups.champion_role(context.database, guild_id)
            notes = [await check(guild_id) for check in context.screens.status_checks]
    except (StorageError, TimeoutError):
        return None
    guild = server_in_reach(context.client, guild_id)
    return Stored(
        used,
        this_week,
        last_week,
        bool(context.screens.morning_poster and post and post_obstacle(guild, post)),
        bool(context.screens.has_champion_role and role and role_obstacle(guild, role)),
        [note for note in notes if note],
    )
