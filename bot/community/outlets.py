"""Changing one of the bot's messages with its own token, which needs no tap but does need permissions."""

import asyncio
from collections.abc import Callable

import discord

from bot.community.permissions import may_edit_in
from bot.community.requests import BotRequests, Refused, Unconfirmed
from bot.models.places import Channel
from bot.tasks import Tasks
from bot.transport.faults import Glitch, MessageGone, TextBlocked, TokenDead, Undelivered
from bot.transport.library import bot_request
from bot.transport.outlet import Outlet
from bot.transport.sender import Delivery
from bot.views.frame import Frame, Json

_FAULTS: dict[int, type[Undelivered]] = {10008: MessageGone, 200000: TextBlocked}
"""Any other refusal is of this token alone, and a tap's may still do."""


class Outlets:
    def __init__(self, client: discord.Client, requests: BotRequests, tasks: Tasks) -> None:
        self._client, self._requests, self._tasks = client, requests, tasks

    def to_message(self, channel: Channel, message_id: int) -> Outlet | None:
        """None where the bot is no member, or may not."""
        if not may_edit_in(self._client, channel):
            return None
        ids = {"channel_id": channel.id, "message_id": message_id}
        return _BotTokenOutlet(channel.id, lambda frame: self._tasks.spawn(self._send(ids, frame)))

    async def _send(self, ids: Json, frame: Frame) -> Undelivered | None:
        path = "/channels/{channel_id}/messages/{message_id}"
        await self._requests.turn()
        try:
            await self._requests.send(bot_request(self._client, "PATCH", path, ids, json=frame.payload()))
        except Unconfirmed as fault:
            return Glitch(str(fault))
        except Refused as refusal:
            return _FAULTS.get(refusal.code, TokenDead)(str(refusal))
        return None


class _BotTokenOutlet:
    def __init__(self, channel_id: int, send: Callable[[Frame], asyncio.Task[Undelivered | None]]) -> None:
        self.channel_id, self._send = channel_id, send
        self._sending: asyncio.Task[Undelivered | None] | None = None

    async def edit(self, frame: Frame) -> Delivery:
        """The library's request cannot safely be cancelled, so one that is given up on is waited out."""
        if self._sending:
            await asyncio.wait([self._sending])
        self._sending = self._send(frame)
        if fault := await asyncio.shield(self._sending):
            raise fault
        return Delivery({})
