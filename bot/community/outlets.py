"""Changing one of the bot's messages with its own token, which needs no tap but does need permissions."""

import asyncio

import discord
from discord.http import Route

from bot.community.permissions import may_edit_in
from bot.community.requests import BotRequests, Refused, Unconfirmed
from bot.models.places import Channel
from bot.transport.faults import Glitch, MessageGone, TextBlocked, TokenDead
from bot.transport.outlet import Outlet
from bot.transport.sender import Delivery
from bot.views.frame import Frame

_UNKNOWN_MESSAGE, _BLOCKED_BY_AUTOMOD = 10008, 200000


class Outlets:
    def __init__(self, client: discord.Client, requests: BotRequests) -> None:
        self._client, self._requests = client, requests

    def to_message(self, channel: Channel, message_id: int) -> Outlet | None:
        """None where the bot is no member, or may not."""
        if not may_edit_in(self._client, channel):
            return None
        return _BotTokenOutlet(self._client, self._requests, channel, message_id)


class _BotTokenOutlet:
    def __init__(
        self, client: discord.Client, requests: BotRequests, channel: Channel, message_id: int
    ) -> None:
        self.channel_id = channel.id
        self._client, self._requests = client, requests
        path = "/channels/{channel_id}/messages/{message_id}"
        self._route = Route("PATCH", path, channel_id=channel.id, message_id=message_id)
        self._sending: asyncio.Task[Exception | None] | None = None

    async def edit(self, frame: Frame) -> Delivery:
        """The library's request cannot safely be cancelled, so one that is given up on is waited out."""
        if self._sending:
            await asyncio.wait([self._sending])
        await self._requests.turn()
        self._sending = asyncio.create_task(self._send(frame))
        if fault := await asyncio.shield(self._sending):
            raise fault
        return Delivery({})

    async def _send(self, frame: Frame) -> Exception | None:
        try:
            await self._requests.send(self._client.http.request(self._route, json=frame.payload()))
        except Unconfirmed as fault:
            return Glitch(str(fault))
        except Refused as refusal:
            # Any other refusal is of this token alone, and a tap's may still do.
            faults = {_UNKNOWN_MESSAGE: MessageGone, _BLOCKED_BY_AUTOMOD: TextBlocked}
            return faults.get(refusal.code, TokenDead)(str(refusal))
        return None
