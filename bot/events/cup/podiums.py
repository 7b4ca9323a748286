"""Redraws the podium of a cup that is over, when a void or a deletion has changed it."""

from functools import partial
from typing import NamedTuple

from bot.community.outlets import Outlets
from bot.models.cups import CupState
from bot.models.places import Channel
from bot.racing.arena import Arena
from bot.racing.stage import Stage
from bot.storage.cups import cup_won_by, load_cup
from bot.tasks import now
from bot.transport.outlet import Outlet
from bot.views.cup import cup_frame, deleted_frame
from bot.views.frame import Drawing, nameless
from bot.views.screens import Still


class _Recent(NamedTuple):
    channel: Channel
    token: Outlet
    expires_at: float


class Podiums:
    def __init__(self, arena: Arena, outlets: Outlets) -> None:
        self._arena, self._outlets = arena, outlets
        self._recent: dict[int, _Recent] = {}
        """By cup id: those that the last tap's token can still edit."""

    def remember(self, cup_id: int, stage: Stage) -> None:
        self._forget_expired()
        if token := stage.main.token:
            self._recent[cup_id] = _Recent(stage.channel, token, token.expires_at)

    async def reread(self, place_id: int) -> None:
        self._forget_expired()
        for cup_id, recent in list(self._recent.items()):
            if recent.channel.place.id == place_id:
                await self._redraw(cup_id, recent.channel, recent.token)

    async def reread_older(self, asked_in: Channel, race_id: int) -> None:
        """If this race was a final, however long ago. That takes the bot token."""
        self._forget_expired()
        if won := await cup_won_by(self._arena.database, asked_in.place.id, race_id):
            cup_id, channel_id = won
            if cup_id not in self._recent:
                await self._redraw(cup_id, asked_in._replace(id=channel_id), None)

    async def _redraw(self, cup_id: int, channel: Channel, outlet: Outlet | None) -> None:
        record = await load_cup(self._arena.database, channel.place, cup_id)
        if outlet is None and record and record.message_id:
            outlet = self._outlets.to_message(channel, record.message_id)
        if outlet:
            drawing = partial(cup_frame, CupState(record)) if record else nameless(deleted_frame)
            self._arena.open_standing(channel, partial(_write, drawing, outlet))

    def _forget_expired(self) -> None:
        self._recent = {cup_id: one for cup_id, one in self._recent.items() if one.expires_at > now()}


async def _write(drawing: Drawing, outlet: Outlet, stage: Stage) -> None:
    stage.show(Still(drawing))
    stage.main.fall_back_on(outlet)
    stage.refresh(urgent=True)
