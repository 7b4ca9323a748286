"""The cups that are open in this process. A cup that has no desk gets one at its next tap."""

import asyncio
import secrets
from collections.abc import Callable
from weakref import WeakValueDictionary

from bot.cups.desk import CupDesk
from bot.cups.runs import CupRuns
from bot.models.cups import CupHeader, CupRecord
from bot.models.description import Entrant
from bot.racing.arena import Arena
from bot.storage.cups import load_cup, open_cup, open_cup_id, store_progress
from bot.tasks import unix_now
from bot.transport.reply import Reply
from game.cup import LAPSES_AFTER_S, Cup, CupPhase
from game.modes import RaceSettings


class Cups:
    def __init__(self, arena: Arena, on_champion: Callable[[int], None]) -> None:
        """`on_champion` is told the id of a place whose cup has just been won."""
        self.runs = CupRuns(arena)
        self._on_champion = on_champion
        self._arena, self._database = arena, arena.database
        self._desks: dict[int, CupDesk] = {}
        """By channel."""
        self._resuming: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def open(self, reply: Reply, settings: RaceSettings, rounds: int) -> CupDesk | CupRecord | None:
        """The channel's cup, or a new one if it has none."""
        if desk := await self.in_channel(reply):
            return desk
        header = CupHeader(reply.id, reply.place, reply.channel_id, settings, secrets.randbits(63))
        cup = Cup(rounds, deadline=int(unix_now()) + LAPSES_AFTER_S)
        await open_cup(self._database, header, cup, Entrant(reply.user_id, reply.user_name))
        return await self.find(reply, await open_cup_id(self._database, reply.channel_id) or header.id)

    async def in_channel(self, reply: Reply) -> CupDesk | None:
        if desk := self._desks.get(reply.channel_id):
            return desk
        cup_id = await open_cup_id(self._database, reply.channel_id)
        found = await self.find(reply, cup_id) if cup_id else None
        return found if isinstance(found, CupDesk) else None

    async def find(self, reply: Reply, cup_id: int) -> CupDesk | CupRecord | None:
        """Its desk; its record if it is over; None if it has been deleted."""
        if desk := self._desk(reply, cup_id):
            return desk
        async with self._resuming.setdefault(cup_id, asyncio.Lock()):
            return self._desk(reply, cup_id) or await self._resume(reply, cup_id)

    async def reread(self, place_id: int) -> None:
        """To be called when a moderator may have changed a place's results."""
        for desk in list(self._desks.values()):
            if desk.state.record.header.place.id == place_id:
                await desk.reread()

    async def reread_for_person(self, user_id: int) -> None:
        """Takes someone who has deleted their data off the cups' messages."""
        for desk in list(self._desks.values()):
            if user_id in desk.state.record.names:
                await desk.reread()

    async def _resume(self, reply: Reply, cup_id: int) -> CupDesk | CupRecord | None:
        record = await load_cup(self._database, reply.place, cup_id)
        if record and (resumed := record.cup.resumed(unix_now())) != record.cup:
            await store_progress(self._database, cup_id, record.cup, resumed)
            record = await load_cup(self._database, reply.place, cup_id)
        if record is None or record.cup.phase.over:
            return record
        desk = self._desks[reply.channel_id] = CupDesk(self._arena, record, reply, self._forget)
        return desk

    def _desk(self, reply: Reply, cup_id: int) -> CupDesk | None:
        desk = self._desks.get(reply.channel_id)
        return desk if desk and desk.state.record.header.id == cup_id else None

    def _forget(self, desk: CupDesk) -> None:
        header = desk.state.record.header
        if self._desks.get(header.channel_id) is desk:
            del self._desks[header.channel_id]
        if desk.cup.phase is CupPhase.WON:
            self._on_champion(header.place.id)
