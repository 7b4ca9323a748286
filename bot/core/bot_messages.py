"""Posting and changing messages with the bot's own token, which needs no tap but does need permissions."""

import asyncio
import hashlib
from collections.abc import Callable

import discord

from bot.core.bot_requests import BotRequests, Refused, Unconfirmed
from bot.core.permissions import may_edit_in
from bot.models.locations import Channel
from bot.tasks import Tasks
from bot.transport.editor import MessageEditor
from bot.transport.faults import MessageGone, TemporaryFault, TextBlocked, TokenDead, Undelivered
from bot.transport.library import bot_request
from bot.transport.sender import Delivery
from bot.views.frame import Frame, Json

NONCE_TRUSTED_FOR_S = 120
"""Discord says only that it knows a nonce for "the past few minutes"."""
MAX_NONCE_LENGTH = 25
_FAULTS: dict[int, type[Undelivered]] = {10008: MessageGone, 200000: TextBlocked}
"""Any other refusal is of this token alone, and a tap's may still do."""


class BotMessages:
    """Posts and edits messages for which there is no tap to answer."""

    def __init__(self, client: discord.Client, requests: BotRequests, tasks: Tasks) -> None:
        self._client = client
        self._requests = requests
        self._tasks = tasks

    async def turn(self) -> None:
        """Wait until one more request may go. Await it before each `post`, and before claiming one."""
        await self._requests.turn()

    async def post(self, channel_id: int, frame: Frame, key: str) -> int:
        """Post a message, and return its id. Raises Refused or Unconfirmed.

        Discord drops a repeat of a recent `key`, which makes a prompt retry safe.
        """
        nonce = hashlib.sha256(key.encode()).hexdigest()[:MAX_NONCE_LENGTH]
        payload = frame.payload() | {"nonce": nonce, "enforce_nonce": True}
        path = "/channels/{channel_id}/messages"
        ids = {"channel_id": channel_id}
        posted = await self._requests.send(bot_request(self._client, "POST", path, ids, json=payload))
        return int(posted["id"])

    def to_message(self, channel: Channel, message_id: int) -> MessageEditor | None:
        """Return an editor for a message, or None where the bot is no member or may not edit."""
        if not may_edit_in(self._client, channel):
            return None
        ids = {"channel_id": channel.id, "message_id": message_id}
        return _BotTokenEditor(channel.id, lambda frame: self._tasks.spawn(self._send(ids, frame)))

    async def _send(self, ids: Json, frame: Frame) -> Undelivered | None:
        path = "/channels/{channel_id}/messages/{message_id}"
        await self._requests.turn()
        try:
            await self._requests.send(bot_request(self._client, "PATCH", path, ids, json=frame.payload()))
        except Unconfirmed as fault:
            return TemporaryFault(str(fault))
        except Refused as refusal:
            return _FAULTS.get(refusal.code, TokenDead)(str(refusal))
        return None


class _BotTokenEditor:
    def __init__(self, channel_id: int, send: Callable[[Frame], asyncio.Task[Undelivered | None]]) -> None:
        self.channel_id = channel_id
        self._send = send
        self._sending: asyncio.Task[Undelivered | None] | None = None

    async def edit(self, frame: Frame) -> Delivery:
        """Edit the message. A request cannot safely be cancelled, so an abandoned one is waited out."""
        if self._sending:
            await asyncio.wait([self._sending])
        self._sending = self._send(frame)
        if fault := await asyncio.shield(self._sending):
            raise fault
        return Delivery({})
