"""Opens and finds cups, by ids alone. A cup that has left memory is read back at its next tap.

Nothing resumes one at start-up, as its windows would pass while nobody is looking.
"""

import asyncio
import secrets
from contextlib import suppress
from weakref import WeakValueDictionary

from bot.core.context import Context
from bot.features.cup.champion_role import ChampionRoles
from bot.features.cup.open_cup import OpenCup
from bot.features.cup.podiums import Podiums
from bot.features.cup.runs import CupRuns
from bot.features.cup.user import CupUser
from bot.models.cups import CupHeader, CupRecord
from bot.models.locations import Channel
from bot.storage.cups import cancel_cup, open_cup, open_cup_id, store_progress
from bot.storage.database import StorageError
from bot.storage.seasons import load_cup_in_season
from bot.tasks import unix_now
from game.cup import LAPSES_AFTER_S, Cup, CupPhase
from game.modes import RaceSettings


class Cups:
    """All the cups in this process."""

    def __init__(self, context: Context, roles: ChampionRoles) -> None:
        self.runs = CupRuns(context.arena)
        self.podiums = Podiums(context.arena, context.idle_messages, context.renderer, self._in_memory)
        self._context = context
        self._arena = context.arena
        self._database = context.database
        self._roles = roles
        self._open: dict[int, OpenCup] = {}
        """By channel."""
        self._resuming: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def open(
        self, channel: Channel, host: CupUser, settings: RaceSettings, rounds: int
    ) -> OpenCup | CupRecord | None:
        """Return the channel's cup, or a new one if it has none. Raises Refusal, having stored nothing."""
        if cup := await self.in_channel(channel):
            return cup
        arena = self._arena
        arena.admission.refuse_if_closing()
        arena.admission.count_opening(host.user_id)
        header = CupHeader(host.interaction_id, channel.location, channel.id, settings, secrets.randbits(63))
        lobby = Cup(rounds, deadline=int(unix_now()) + LAPSES_AFTER_S)
        races_in = [
            one.channel.id for one in arena.messages_of(host.user_id) if not one.format.is_on_standing_message
        ]
        await open_cup(self._database, header, lobby, host.entrant, arena.max_open_per_person, races_in)
        return await self._find(channel, await open_cup_id(self._database, channel.id) or header.id)

    async def in_channel(self, channel: Channel) -> OpenCup | None:
        """Return the channel's open cup, resuming it if it has left memory."""
        if cup := self._open.get(channel.id):
            return cup
        cup_id = await open_cup_id(self._database, channel.id)
        found = await self.find(channel, cup_id) if cup_id else None
        return found if isinstance(found, OpenCup) else None

    async def find(self, channel: Channel, cup_id: int) -> OpenCup | CupRecord | None:
        """Return the cup, its record if it is over, or None if it has been deleted. Raises Refusal."""
        if not self._in_memory(channel, cup_id):
            self._arena.admission.refuse_if_closing()
        return await self._find(channel, cup_id)

    async def cancel(self, channel: Channel, cup_id: int) -> None:
        """End a cup for the schedule's sake, unless its final is being raced or has been won."""
        cup = await self._find(channel, cup_id)
        if isinstance(cup, OpenCup) and not cup.state.in_final:
            cup.message.adopt_stored_message()
            await cancel_cup(self._database, cup_id)
            await cup.rows.reload()

    async def on_channel_lost(self, location_id: int, channel_id: int) -> None:
        """Cancel the cup of a deleted channel, which would otherwise count against its host for a day."""
        with suppress(StorageError):  # it then lapses
            if cup_id := await open_cup_id(self._database, channel_id):
                await cancel_cup(self._database, cup_id)
                await self._context.events.changed(location_id)

    async def _find(self, channel: Channel, cup_id: int) -> OpenCup | CupRecord | None:
        if cup := self._in_memory(channel, cup_id):
            return cup
        async with self._resuming.setdefault(cup_id, asyncio.Lock()):
            return self._in_memory(channel, cup_id) or await self._resume(channel, cup_id)

    async def _resume(self, channel: Channel, cup_id: int) -> OpenCup | CupRecord | None:
        record = await load_cup_in_season(self._database, channel.location, cup_id)
        if record is None:
            return None
        resumed = record.cup.resumed(unix_now())
        if resumed != record.cup:
            await store_progress(self._database, cup_id, record.cup, resumed)
            record = await load_cup_in_season(self._database, channel.location, cup_id)
        if record is None or record.cup.phase.over:
            return record
        cup = OpenCup(self._context, record, channel, self._forget)
        self._open[channel.id] = cup
        return cup

    def _in_memory(self, channel: Channel, cup_id: int) -> OpenCup | None:
        cup = self._open.get(channel.id)
        return cup if cup and cup.header.id == cup_id else None

    def _forget(self, cup: OpenCup) -> None:
        header = cup.header
        if self._open.get(header.channel_id) is cup:
            del self._open[header.channel_id]
        self.podiums.take_over(cup.state, cup.messages)
        if cup.cup.phase is CupPhase.WON:
            self._roles.check(header.location.id)
