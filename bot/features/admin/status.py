"""`/race-admin status`: checks that the bot runs smoothly in a channel, and can save."""

import asyncio
import logging
import math
import platform
from functools import partial
from importlib.metadata import version

import discord
from discord import app_commands

from bot import metrics
from bot.core.answering import answering, require_manager
from bot.core.context import Context
from bot.core.permissions import post_obstacle, role_obstacle, server_in_reach
from bot.errors import Refusal
from bot.features.admin.frame_timing import TimedMessage, edit_limit, time_frames
from bot.features.admin.status_report import Status, StoredFacts
from bot.features.admin.status_screens import status_frame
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
from bot.transport.reply import Reply
from bot.views.frame import Frame
from bot.views.words import reason_for

log = logging.getLogger(__name__)

ONCE_IN_S = 60
DATABASE_WITHIN_S = 3.0


def register(context: Context) -> None:
    """Register `status`, which each server may run once a minute."""
    started_at = now()
    next_check_at: dict[int, float] = {}

    @app_commands.command(description=later("Check that the bot runs smoothly here"))
    @answering
    async def status(reply: Reply) -> None:
        require_manager(reply)
        context.arena.admission.refuse_if_closing()
        for location_id, at in list(next_check_at.items()):
            if at <= now():
                del next_check_at[location_id]
        if reply.location.id in next_check_at:
            wait = math.ceil(next_check_at[reply.location.id] - now())
            raise Refusal(say("This check runs once a minute. Try again in {seconds} s.", seconds=wait))
        next_check_at[reply.location.id] = now() + ONCE_IN_S
        # No limit refuses a standing message, and a bot at its limits is the one that needs checking.
        context.arena.open_standing(reply.channel, partial(_check, context, reply, started_at))

    context.commands.add_to_admin(status)


async def _check(context: Context, reply: Reply, started_at: float, messages: EventMessages) -> None:
    screen = TimedMessage(messages, reply.language)
    if not await screen.message.open(reply, private=True):
        return
    if timing := await time_frames(context, messages, screen):
        status = Status(
            can_save=await _can_save(context),
            timing=timing,
            versions={
                "treasure-race": version("treasure-race"),
                platform.python_implementation(): f"{platform.python_version()}, {platform.system()}",
                "discord.py": discord.__version__,
            },
            uptime_s=now() - started_at,
            edit_limit=edit_limit(),
            limits_met=metrics.counts(metrics.RATE_LIMITS, by="scope"),
            failed_saves=round(metrics.value(metrics.FAILED_SAVES)),
            channel_slowed=messages.pace.is_slowed(now()),
            faulty_languages=[language for language in languages() if translations(language).faults],
            stored=await _read_database(context, reply.location.id),
        )
        log.info("Status in channel %d: %s, %s", reply.channel_id, timing.verdict.name.lower(), timing)
        screen.frame = status_frame(status)
    else:
        screen.frame = Frame(reason_for(Reason.RESTART))
    screen.message.refresh(urgent=True)
    await screen.message.settle(reply.expires_at - now())


async def _can_save(context: Context) -> bool:
    """Return whether a trial write works, and no race is still trying to save.

    Such a race shows what the trial may miss, such as one table that cannot grow.
    """
    if not await can_save(context.database, DATABASE_WITHIN_S, room=ROOM_FOR_ANY_RESULT):
        return False
    receipts = [session.recorder.receipt for session in context.arena.sessions.values()]
    return not any(receipt.state is SaveState.RETRYING for receipt in receipts)


async def _read_database(context: Context, guild_id: int) -> StoredFacts | None:
    """Read what the report needs from the database. Return None if that does not answer."""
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
    sends_post = context.screens.morning_poster is not None
    gives_role = context.screens.has_champion_role
    return StoredFacts(
        activity=used,
        players_this_week=this_week,
        players_last_week=last_week,
        post_paused=bool(sends_post and post and post_obstacle(guild, post)),
        role_paused=bool(gives_role and role and role_obstacle(guild, role)),
        notes=[note for note in notes if note],
    )
