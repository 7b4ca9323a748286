"""One interaction: who made it, and the ways to answer it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from enum import IntEnum
from typing import Any, cast

import discord
from discord.http import Route

from bot import metrics
from bot.tasks import now
from bot.transport.adapter import Delivery, send
from bot.transport.faults import AlreadyAnswered, Glitch, TextBlocked, Undelivered
from bot.transport.incoming import tapped_message
from bot.views.frame import Attachment, Drawing, Frame, Json, notice
from bot.views.names import no_name, plain_name

log = logging.getLogger(__name__)

ANSWER_WITHIN_S = 3.0
"""Discord's deadline for the first answer to arrive. Its receipt may come later."""
DEFER_AFTER_S = 1.0
RECEIPT_WITHIN_S = 10.0
_RETRY_PAUSES_S = (0.0, 0.25)
_PRIVATE = 64


class _Callback(IntEnum):
    MESSAGE = 4
    THINKING = 5
    ACKNOWLEDGE = 6
    UPDATE = 7


class Reply:
    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._unanswered_since = now() if self.is_tap else None
        self.id = interaction.id
        self.guild_id = interaction.guild_id or 0
        self.channel_id = interaction.channel_id or 0
        self.user_id = interaction.user.id
        self.user_name = interaction.user.display_name
        self.message_id: int | None = None
        """The message that `post` made, once Discord has said."""

    @property
    def deferred(self) -> bool:
        """Kept on the interaction, as the error handler answers through a `Reply` of its own."""
        return bool(self._interaction.extras.get("deferred"))

    @property
    def permissions(self) -> discord.Permissions:
        return self._interaction.permissions

    @property
    def custom_id(self) -> str:
        return str(cast(Json, self._interaction.data)["custom_id"])

    @property
    def is_tap(self) -> bool:
        return self._interaction.type is discord.InteractionType.component

    @property
    def choice(self) -> str | None:
        """What was picked, if the component is a select."""
        return next(iter(cast(Json, self._interaction.data).get("values", [])), None)

    @property
    def tapped_message_id(self) -> int:
        return int(tapped_message(self._interaction).get("id", 0))

    @property
    def message_is_private(self) -> bool:
        return bool(tapped_message(self._interaction).get("flags", 0) & _PRIVATE)

    @property
    def button_is_showing(self) -> bool:
        """False if the message had moved on by the time that the tap reached Discord."""
        rows = tapped_message(self._interaction).get("components", [])
        return any(part.get("custom_id") == self.custom_id for row in rows for part in row["components"])

    # One try each, for the live-message writer. They raise the errors in `faults`.

    async def update(self, frame: Frame) -> Delivery:
        """Answers a tap by changing the message that it was on."""
        return await self._callback(_Callback.UPDATE, frame.payload())

    async def edit(self, frame: Frame) -> Delivery:
        """Changes the message that this interaction made, updated or acknowledged."""
        path = "/webhooks/{webhook_id}/{webhook_token}/messages/@original"
        application_id, token = self._interaction.application_id, self._interaction.token
        route = Route("PATCH", path, webhook_id=application_id, webhook_token=token)
        return await send(self._interaction, route, frame.payload(), frame.attachment)

    # These retry while that can help, and tell whether the answer got through.

    async def acknowledge(self) -> bool:
        return await self._persist(lambda: self._callback(_Callback.ACKNOWLEDGE))

    async def post(self, drawing: Drawing, *, private: bool = False) -> bool:
        """Answers with a new message."""

        async def create(frame: Frame) -> None:
            data = frame.payload() | {"flags": _PRIVATE if private else 0}
            delivery = await self._callback(_Callback.MESSAGE, data, frame.attachment, want_body=True)
            self.message_id = int(delivery.body["interaction"].get("response_message_id") or 0) or None

        return await self._show(drawing, create)

    async def replace(self, drawing: Drawing) -> bool:
        """Answers a tap by changing the message that it was on."""
        return await self._show(drawing, self.update)

    async def tell(self, text: str) -> bool:
        return await self.post(notice(text), private=True)

    async def post_when_ready(self, work: Coroutine[Any, Any, Drawing], *, private: bool = False) -> bool:
        """Like `post`, but shows "thinking" first if the work might outlast Discord's deadline."""
        flags = {"flags": _PRIVATE if private else 0}
        return await self.post(await self._stall_for(work, _Callback.THINKING, flags), private=private)

    async def replace_when_ready(self, work: Coroutine[Any, Any, Drawing]) -> bool:
        return await self.replace(await self._stall_for(work, _Callback.ACKNOWLEDGE, None))

    async def _stall_for(
        self, work: Coroutine[Any, Any, Drawing], kind: _Callback, data: Json | None
    ) -> Drawing:
        task = asyncio.create_task(work)
        try:
            await asyncio.wait([task], timeout=DEFER_AFTER_S)
            if not task.done():
                self._interaction.extras["deferred"] = await self._persist(lambda: self._callback(kind, data))
            return await task
        finally:
            task.cancel()

    async def _show(self, drawing: Drawing, answer: Callable[[Frame], Awaitable[object]]) -> bool:
        deliver = self.edit if self.deferred else answer

        async def attempt() -> None:
            try:
                await deliver(drawing(plain_name))
            except TextBlocked:
                await deliver(drawing(no_name))

        return await self._persist(attempt)

    async def _persist(self, attempt: Callable[[], Awaitable[object]]) -> bool:
        try:
            async with asyncio.timeout(RECEIPT_WITHIN_S):
                for pause in _RETRY_PAUSES_S:
                    with suppress(Glitch):
                        await attempt()
                        return True
                    await asyncio.sleep(pause)
                await attempt()
        except AlreadyAnswered:
            return True
        except (Undelivered, TimeoutError) as error:
            log.warning("Could not answer interaction %d: %r", self.id, error)
            return False
        return True

    async def _callback(
        self,
        kind: _Callback,
        data: Json | None = None,
        attachment: Attachment | None = None,
        want_body: bool = False,
    ) -> Delivery:
        if self._unanswered_since is not None:
            metrics.TAP_HANDLING.observe(now() - self._unanswered_since)
            self._unanswered_since = None
        path = "/interactions/{webhook_id}/{webhook_token}/callback"
        route = Route("POST", path, webhook_id=self.id, webhook_token=self._interaction.token)
        payload = {"type": kind.value} if data is None else {"type": kind.value, "data": data}
        return await send(self._interaction, route, payload, attachment, want_body)
