"""`/race-admin schedule`, and its buttons."""

import logging
from dataclasses import replace
from functools import partial
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import AppCommandChannel

from bot.core.answering import answering, require_manager
from bot.core.buttons import STALE_BUTTON
from bot.core.channels import TextChannel, require_posting_in, require_tapper_may_post_in
from bot.core.choices import TIMED_MODE_CHOICES, choices
from bot.core.context import Context
from bot.core.permissions import FOR_POSTING, grant_link, post_obstacle, server_in_reach
from bot.core.shared_screens import StatusNote
from bot.errors import Refusal
from bot.features.cup.scheduler import CupScheduler
from bot.features.cup.screens.schedule import (
    DAYS,
    SCHEDULE_ROUTE,
    ScheduleAction,
    Upcoming,
    no_schedule_frame,
    schedule_frame,
)
from bot.language import later, say
from bot.models.cup_schedule import SHORTEST_LOBBY_S, CupSchedule, minute_of_day
from bot.storage import schedules
from bot.storage.cups import open_cup_id
from bot.tasks import unix_now
from bot.transport.reply import Reply
from bot.views.frame import Drawing
from game.cup import DEFAULT_ROUNDS, MAX_ROUNDS

log = logging.getLogger(__name__)


def register(context: Context, scheduler: CupScheduler) -> None:
    """Add `/race-admin schedule`, its buttons and its check for `/race-admin status`."""

    @app_commands.command(description=later("Hold a cup every week or day, with nobody running it"))
    @app_commands.describe(
        channel=later("Where the cups are held"),
        day=later("A weekday, or daily"),
        time=later("Such as 20:00 or 8pm, in this server's time zone"),
        rounds=later("Qualifying rounds (default: 3)"),
        mode=later("What to race through (default: maze, or a server's choice)"),
    )
    @app_commands.choices(day=choices(DAYS), mode=TIMED_MODE_CHOICES)
    @answering
    async def schedule(
        reply: Reply,
        channel: app_commands.Transform[AppCommandChannel | None, TextChannel] = None,
        day: str | None = None,
        time: app_commands.Range[str, 1, 20] | None = None,
        rounds: app_commands.Range[int, 1, MAX_ROUNDS] | None = None,
        mode: str | None = None,
    ) -> None:
        require_manager(reply)
        given: dict[str, Any] = {key: one for key, one in {"rounds": rounds, "mode": mode}.items() if one}
        if channel:
            require_posting_in(channel)
            given.update(channel_id=channel.id)
        if day:
            given.update(weekday=DAYS[day])
        if time:
            given.update(minute=_parse_time(time))
        await reply.post_when_ready(_save_changes(context, reply, given), private=True)

    context.commands.add_to_admin(schedule)
    context.screens.add_status_check(partial(_status_note, context))
    context.buttons.add(SCHEDULE_ROUTE, context.buttons.once(partial(_on_button, context, scheduler)))


def _parse_time(typed: str) -> int:
    minute = minute_of_day(typed)
    if minute is None:
        raise Refusal(say("I can't read that time. Type it like 20:00, 8pm or 20h30."))
    return minute


async def _save_changes(context: Context, reply: Reply, given: dict[str, Any]) -> Drawing:
    """Store the options that were given, keep the rest as they were, and return the overview."""
    guild_id = reply.location.id
    at = int(unix_now())
    stored = await schedules.cup_schedule(context.database, guild_id)
    if given and not stored and not {"channel_id", "weekday", "minute"} <= given.keys():
        raise Refusal(say("A new schedule needs a `channel`, a `day` and a `time`."))
    before = stored or CupSchedule(guild_id, 0, None, 0, DEFAULT_ROUNDS, None, at, at)
    if given:  # no cup starts late for a time that had passed when it was set
        before = before.with_skips_as_days_off(at)
        wanted = replace(before, **given, served_until=max(at, before.served_until))
        await schedules.save_schedule(context.database, wanted)
        await context.events.changed(guild_id)  # an open lobby says whether its cup is in the season
        log.info("Server %d's cups scheduled by user %d", guild_id, reply.user_id)
    return await _overview(context, guild_id)


async def _on_button(context: Context, scheduler: CupScheduler, tap: Reply) -> None:
    require_manager(tap)
    _, starts_at, action = tap.custom_id.split(":")
    await tap.replace_when_ready(_act(context, scheduler, tap, action, int(starts_at)))


async def _act(context: Context, scheduler: CupScheduler, tap: Reply, action: str, starts_at: int) -> Drawing:
    """Do what a button asks, and return the overview.

    A button names the cup that it was shown for, so an old one cannot skip another.
    """
    guild_id = tap.location.id
    database = context.database
    at = int(unix_now())
    schedule = await schedules.cup_schedule(database, guild_id)
    if not schedule:
        return await _overview(context, guild_id)
    upcoming = await _upcoming(context, schedule)
    match action:
        case ScheduleAction.CHECK:
            await schedules.pause_schedule(database, guild_id, None)
        case ScheduleAction.STOP:
            await schedules.stop_schedule(database, guild_id)
            await scheduler.cancel_lobby(guild_id)
            await context.events.changed(guild_id)
        case ScheduleAction.SKIP | ScheduleAction.HOLD_NOW if upcoming.starts_at != starts_at:
            pass
        case ScheduleAction.SKIP:
            if not await scheduler.cancel_lobby(guild_id):
                await schedules.skip_cup(database, schedule, at)
        case ScheduleAction.HOLD_NOW:
            if not (upcoming.is_open or upcoming.obstacle):
                require_tapper_may_post_in(tap, schedule.channel_id)
                await scheduler.open(schedule, at + SHORTEST_LOBBY_S)
                if not (await _upcoming(context, schedule)).is_open:
                    raise Refusal(say("A cup is being played in that channel. Try again once it is over."))
        case _:
            raise Refusal(say(STALE_BUTTON))
    return await _overview(context, guild_id)


async def _upcoming(context: Context, schedule: CupSchedule) -> Upcoming:
    client: discord.Client = context.client
    lobby = await schedules.scheduled_lobby(context.database, schedule.guild_id, int(unix_now()))
    channel_is_taken = await open_cup_id(context.database, schedule.channel_id) is not None
    return Upcoming(
        starts_at=lobby.due_at if lobby else schedule.next_start(unix_now()),
        is_open=lobby is not None,
        is_kept_waiting=channel_is_taken and schedule.lobby_is_due(unix_now()),
        days_off=schedule.days_off_ahead(unix_now()),
        obstacle=post_obstacle(server_in_reach(client, schedule.guild_id), schedule),
        grant_link=grant_link(client, schedule.guild_id, FOR_POSTING),
    )


async def _overview(context: Context, guild_id: int) -> Drawing:
    schedule = await schedules.cup_schedule(context.database, guild_id)
    upcoming = schedule and await _upcoming(context, schedule)
    context.changes.server_changed(guild_id)
    if not (schedule and upcoming):
        return no_schedule_frame
    mode = schedule.mode or context.defaults.of(guild_id).timed_mode
    return partial(schedule_frame, schedule, mode, upcoming)


async def _status_note(context: Context, guild_id: int) -> StatusNote | None:
    schedule = await schedules.cup_schedule(context.database, guild_id)
    if not (schedule and post_obstacle(server_in_reach(context.client, guild_id), schedule)):
        return None
    warning = say("The cups are paused. `/race-admin schedule` says why.")
    return StatusNote(warning, paused=say("Cup schedule"))
