"""Runs scheduled cups: opens each, posts its lobby, starts it and calls its entrants.

Each step is found from the stored rows, so a restart between any two needs no repair.
"""

import logging
import secrets
from functools import partial

from bot.core.background_jobs import LONGEST_REST_S, RETRY_AFTER_S, WallClockJob, work_through
from bot.core.bot_messages import NONCE_TRUSTED_FOR_S
from bot.core.bot_requests import Refused, Unconfirmed
from bot.core.context import Context
from bot.core.permissions import post_obstacle, server_in_reach
from bot.features.cup.open_cup import OpenCup
from bot.features.cup.screens.calls import call_frames
from bot.features.cup.screens.public import cup_frame
from bot.features.cup.service import Cups
from bot.models.cup_schedule import LATEST_START_S, LOBBY_OPENS_S, SHORTEST_LOBBY_S, CupSchedule
from bot.models.cups import CupHeader, CupState
from bot.models.locations import Channel, Location
from bot.storage import schedules
from bot.storage.cups import load_cup, note_message, open_cup_id
from bot.storage.schedules import ScheduledCup
from bot.tasks import now, unix_now
from bot.views.frame import Drawing, in_language
from game.cup import Cup, CupPhase
from game.modes import RaceSettings

log = logging.getLogger(__name__)

TIME_TO_JOIN_S = 60
"""With less than this before the start, a lobby that opens late puts the start off."""
IDLE_AFTER_S = 15 * 60


class CupScheduler:
    """Takes every server's scheduled cups through their steps, in a background job."""

    def __init__(self, context: Context, cups: Cups) -> None:
        self._context = context
        self._client = context.client
        self._arena = context.arena
        self._database = context.database
        self._bot_messages = context.bot_messages
        self._cups = cups
        self._retry_at: dict[int, float] = {}
        """By server."""
        self.job = WallClockJob("Holding the scheduled cups", self._take_due_steps)

    async def open(self, schedule: CupSchedule, starts_at: int) -> None:
        """Open the schedule's next cup. If the channel has another that need not give way, it waits."""
        channel = self._channel(schedule.guild_id, schedule.channel_id)
        await self._clear_channel(channel, schedule)
        defaults = self._context.defaults.of(schedule.guild_id)
        settings = RaceSettings(schedule.mode or defaults.timed_mode, defaults.fixed_difficulty)
        header = CupHeader(self._arena.new_id(), channel.location, channel.id, settings, secrets.randbits(63))
        lobby = Cup(schedule.rounds, deadline=starts_at + LATEST_START_S, starts_at=starts_at)
        await schedules.open_scheduled_cup(self._database, schedule, header, lobby, int(unix_now()))

    async def open_if_due(self, channel: Channel) -> None:
        """Open the channel's scheduled lobby if it is due, so that no new cup takes the channel first."""
        schedule = await schedules.cup_schedule(self._database, channel.location.id)
        if schedule and schedule.channel_id == channel.id and schedule.lobby_is_due(unix_now()):
            await self._open_if_able(schedule)

    async def cancel_lobby(self, guild_id: int) -> bool:
        """Cancel the server's scheduled cup if it is still in its lobby, and return whether it was."""
        lobby = await schedules.scheduled_lobby(self._database, guild_id, int(unix_now()))
        if lobby:
            await self._cups.cancel(self._channel(guild_id, lobby.channel_id), lobby.id)
        return lobby is not None

    async def _clear_channel(self, channel: Channel, schedule: CupSchedule) -> None:
        """Cancel the channel's cup if it has stood still for a while, or the scheduled one should start."""
        cup_id = await open_cup_id(self._database, channel.id)
        record = await load_cup(self._database, channel.location, cup_id) if cup_id else None
        if record is None or (record.cup.starts_at and record.cup.phase is CupPhase.LOBBY):
            return
        at = unix_now()
        if at > record.cup.stalled_at + IDLE_AFTER_S or at >= schedule.next_start(at):
            await self._cups.cancel(channel, record.header.id)

    async def _take_due_steps(self) -> float:
        """Take each step that is due, and return how long to rest."""
        at = unix_now()
        self._retry_at = {guild_id: when for guild_id, when in self._retry_at.items() if when > now()}
        cups = await schedules.scheduled_cups(self._database, called_since=int(at) - NONCE_TRUSTED_FOR_S)
        running = await schedules.running_schedules(self._database)
        self.job.has_appointments = bool(cups or running)
        # Starts come before lobbies, as people are waiting for them.
        steps: list[tuple[float, ScheduledCup | CupSchedule]] = [
            *((cup.due_at if cup.message_id else 0, cup) for cup in cups),
            *((one.next_start(at) - LOBBY_OPENS_S, one) for one in running),
        ]
        waits = [
            (max(due_at - at, self._retry_at.get(step.guild_id, 0) - now()), step)
            for due_at, step in steps
            if server_in_reach(self._client, step.guild_id) and not self._arena.closing
        ]
        due = [step for wait_s, step in waits if wait_s <= 0]
        if due:
            await work_through(due, self._take_step)
            return 0
        return min([LONGEST_REST_S, *(wait_s for wait_s, _ in waits)])

    async def _take_step(self, step: ScheduledCup | CupSchedule) -> None:
        """Take one step. If that gets nowhere, it is tried again after a while."""
        self._retry_at[step.guild_id] = now() + RETRY_AFTER_S
        try:
            if isinstance(step, CupSchedule):
                is_done = await self._open_if_able(step)
            else:
                is_done = await self._post_or_start(step)
            if is_done:
                del self._retry_at[step.guild_id]
        except Unconfirmed as fault:
            log.warning("Server %d's scheduled cup will be tried again: %s", step.guild_id, fault)
        except Refused as refusal:
            log.warning("Server %d's schedule is paused: %s", step.guild_id, refusal)
            await schedules.pause_schedule(self._database, step.guild_id, refusal.code)
            await self.cancel_lobby(step.guild_id)
            if isinstance(step, ScheduledCup):
                await schedules.claim_call(self._database, step.id)  # or it would be refused again

    async def _open_if_able(self, schedule: CupSchedule) -> bool:
        """Open the schedule's next cup if the bot may post it. Return whether the schedule has moved on."""
        if post_obstacle(self._client.get_guild(schedule.guild_id), schedule):
            return False
        at = int(unix_now())
        on_time = schedule.next_start(at)
        await self.open(schedule, on_time if at + TIME_TO_JOIN_S <= on_time else at + SHORTEST_LOBBY_S)
        return await schedules.cup_schedule(self._database, schedule.guild_id) != schedule

    async def _post_or_start(self, due: ScheduledCup) -> bool:
        """Post a cup's lobby, or start the cup if its time has come. Return False if more is to be done."""
        channel = self._channel(due.guild_id, due.channel_id)
        await self._bot_messages.turn()
        if due.message_id is None and unix_now() < due.due_at:
            record = await load_cup(self._database, channel.location, due.id)
            if record:
                lobby = partial(cup_frame, CupState(record))
                message_id = await self._post(channel, lobby, f"{due.id}")
                await note_message(self._database, due.id, message_id)
                self._cups.podiums.keep_posted(channel, due.id, message_id, lobby)
            return True
        cup = await self._cups.find(channel, due.id)
        if isinstance(cup, OpenCup):
            await cup.start_on_schedule()
            cup.message.adopt_stored_message()
            await self._call_entrants(channel, cup)
            return cup.cup.phase is not CupPhase.DIVISIONS
        if cup:  # it ended as it was read, its time having passed
            self._cups.podiums.rewrite(channel, cup)
        return True

    async def _call_entrants(self, channel: Channel, cup: OpenCup) -> None:
        if cup.cup.phase is CupPhase.ROUND:
            for number, call in enumerate(call_frames(cup.header.id, cup.cup.entrants)):
                if number:
                    await self._bot_messages.turn()
                await self._post(channel, call, f"{cup.header.id}:call:{number}")
        await schedules.claim_call(self._database, cup.header.id)

    async def _post(self, channel: Channel, drawing: Drawing, key: str) -> int:
        return await self._bot_messages.post(channel.id, in_language(channel.language, drawing)(), key)

    def _channel(self, guild_id: int, channel_id: int) -> Channel:
        return Channel(Location(guild_id), channel_id, self._context.language_of(guild_id))
