"""The podium of a cup that is over: adds the final's replay, and redraws it after a void or a deletion."""

import asyncio
import logging
from dataclasses import dataclass, field, replace
from functools import partial

from bot.community.outlets import Outlets
from bot.language import speaking
from bot.models.cups import CupRecord, CupState
from bot.models.places import Channel
from bot.racing.arena import Arena
from bot.racing.messages import EventMessages
from bot.storage.cups import cup_won_by
from bot.storage.database import StorageError
from bot.storage.seasons import load_cup_in_season
from bot.tasks import now
from bot.transport.faults import Glitch, RateLimited, Undelivered
from bot.transport.live_message import POLL_S
from bot.transport.outlet import Outlet
from bot.views.events.cup import cup_frame, deleted_frame
from bot.views.frame import Frame, nameless
from bot.views.names import plain_name
from bot.views.pictures.jobs import draw_replay
from bot.views.race.replay import replay_file
from bot.workers import Worker, WorkerFailed

log = logging.getLogger(__name__)

UPLOAD_TRIES, UPLOAD_WITHIN_S, GLITCH_PAUSE_S = 3, 15.0, 2.0


@dataclass(slots=True)
class _Recent:
    cup_id: int
    channel: Channel
    token: Outlet
    expires_at: float
    filmed: CupRecord | None = None
    """What the message shows, if it has the replay."""
    writing: asyncio.Lock = field(default_factory=asyncio.Lock)
    """So that an upload cannot overtake the redrawing that outdates it."""


class Podiums:
    def __init__(self, arena: Arena, outlets: Outlets, renderer: Worker) -> None:
        self._arena, self._outlets, self._renderer = arena, outlets, renderer
        self._recent: dict[int, _Recent] = {}
        """By cup id: those that the last tap's token can still edit."""

    def remember(self, cup_id: int, messages: EventMessages) -> None:
        self._forget_expired()
        if token := messages.main.token:
            recent = self._recent[cup_id] = _Recent(cup_id, messages.channel, token, token.expires_at)
            self._arena.open_standing(messages.channel, lambda _: self._add_replay_after(messages, recent))

    async def reread(self, place_id: int) -> None:
        self._forget_expired()
        for recent in list(self._recent.values()):
            if recent.channel.place.id == place_id:
                record = await self._load(recent)
                self._arena.open_standing(recent.channel, partial(self._redraw, recent, record))

    async def reread_older(self, asked_in: Channel, race_id: int) -> None:
        """If this race was a final, however long ago. That takes the bot token, and drops the replay."""
        self._forget_expired()
        won = await cup_won_by(self._arena.database, asked_in.place.id, race_id)
        if won is None or won[0] in self._recent:
            return
        cup_id, channel = won[0], asked_in._replace(id=won[1])
        if record := await load_cup_in_season(self._arena.database, channel.place, cup_id):
            self.rewrite(channel, record)

    def rewrite(self, channel: Channel, record: CupRecord) -> None:
        """With the bot token, where that is allowed."""
        if record.message_id and (outlet := self._outlets.to_message(channel, record.message_id)):
            self._arena.open_standing(channel, partial(_write, record, outlet))

    async def _redraw(self, recent: _Recent, record: CupRecord | None, messages: EventMessages) -> None:
        async with recent.writing:
            if record and record == recent.filmed:
                return
            recent.filmed = None
            await _write(record, recent.token, messages)
        await self._add_replay(recent)

    async def _add_replay_after(self, cups_own: EventMessages, recent: _Recent) -> None:
        while not cups_own.tasks.closed:  # noqa: ASYNC110 - a frame of its own would take the replay off again
            await asyncio.sleep(POLL_S)
        await self._add_replay(recent)

    async def _add_replay(self, recent: _Recent) -> None:
        """The podium is up by now, and stays as it is if this fails."""
        try:
            record = await self._load(recent)
            if record and record.final and record.champion_id and not self._arena.closing:
                film = await self._renderer.run(draw_replay, record.final, recent.channel.language)
                with speaking(recent.channel.language):
                    podium = cup_frame(CupState(record), plain_name)
                    frame = replace(podium, attachment=replay_file(film))
                await self._upload(recent, record, frame)
        except (StorageError, WorkerFailed, Undelivered, TimeoutError) as error:
            log.info("Cup %d's podium goes without its replay: %r", recent.cup_id, error)

    async def _upload(self, recent: _Recent, record: CupRecord, frame: Frame) -> None:
        for _ in range(UPLOAD_TRIES):
            try:
                async with recent.writing, asyncio.timeout(UPLOAD_WITHIN_S):
                    is_current = await self._load(recent) == record
                    if is_current and recent.filmed != record and now() < recent.expires_at:
                        await recent.token.edit(frame)
                        recent.filmed = record
                return
            except RateLimited as limit:
                await asyncio.sleep(limit.retry_after)
            except Glitch:
                await asyncio.sleep(GLITCH_PAUSE_S)

    async def _load(self, recent: _Recent) -> CupRecord | None:
        return await load_cup_in_season(self._arena.database, recent.channel.place, recent.cup_id)

    def _forget_expired(self) -> None:
        self._recent = {cup_id: one for cup_id, one in self._recent.items() if one.expires_at > now()}


async def _write(record: CupRecord | None, outlet: Outlet, messages: EventMessages) -> None:
    await messages.write_once(
        outlet, partial(cup_frame, CupState(record)) if record else nameless(deleted_frame)
    )
