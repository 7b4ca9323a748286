"""The ways to answer one interaction."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

import discord

from bot.language import say, speaking
from bot.tasks import now
from bot.transport.faults import AlreadyAnswered, MessageGone, Rejected, TextBlocked, Undelivered
from bot.transport.interaction_requests import (
    ORIGINAL,
    PRIVATE,
    RECEIPT_WITHIN_S,
    Callback,
    Progress,
    visibility,
)
from bot.transport.invocation import Invocation
from bot.transport.library import mark_suggested, was_answered_by_library
from bot.transport.sender import Delivery
from bot.views.frame import Drawing, Frame, Json, in_language, notice, without_names

log = logging.getLogger(__name__)

DEFER_AFTER_S = 1.0
MAX_FOLLOW_UPS = 5

T = TypeVar("T")


class Reply(Invocation):
    def __init__(self, interaction: discord.Interaction) -> None:
        super().__init__(interaction)
        self._edited: int | str = ORIGINAL
        self.message_id: int | None = None
        """The message that `post` made, once Discord has said."""

    def for_another_message(self) -> "Reply":
        """The same interaction, to post and edit a follow-up with while this one edits the first answer."""
        return Reply(self._interaction)

    # One try each, for the live-message writer. They raise the errors in `faults`.

    async def update(self, frame: Frame) -> Delivery:
        """Answers a tap by changing the message that it was on."""
        if self._exchange.progress is Progress.UNANSWERED:
            delivery = await self._exchange.answer(Callback.UPDATE, frame.payload())
        else:
            delivery = await self._exchange.edit(ORIGINAL, frame)
        self._exchange.progress = Progress.ANSWERED
        self._exchange.slides.note_change(self.tapped_message_id, frame.rows)
        return delivery

    async def edit(self, frame: Frame) -> Delivery:
        """Changes the message that this interaction made, updated or acknowledged."""
        delivery = await self._exchange.edit(self._edited, frame)
        self._exchange.slides.note_change(self.message_id or self.tapped_message_id, frame.rows)
        return delivery

    # These retry while that can help, and tell whether the answer got through.

    async def acknowledge(self) -> bool:
        return await self._gets_through(self._exchange.defer(Progress.ACKNOWLEDGED))

    async def post(self, drawing: Drawing, *, private: bool = False) -> bool:
        """Answers with a new message, or adds one if there is an answer already."""
        private = private or self.is_read_only_tap
        drawing = in_language(self.language_of_message(private=private), drawing)
        return await self._gets_through(self._show(drawing, partial(self._create, private=private)))

    async def replace(self, drawing: Drawing) -> bool:
        """Answers a tap by changing the message that it was on."""
        drawing = in_language(self.language_of_message(private=self.message_is_private), drawing)
        return await self._gets_through(self._show(drawing, self._overwrite))

    async def rewrite(self, drawing: Drawing) -> bool:
        """Changes the message that `post` made into a private answer."""
        frame = in_language(self.language, drawing)()
        return await self._gets_through(self._exchange.persist(partial(self.edit, frame)))

    async def withdraw(self) -> bool:
        """Deletes the message that `post` made."""
        return await self._gets_through(self._exchange.persist(partial(self._exchange.delete, self._edited)))

    async def suggest(self, choices: Iterable[tuple[str, str]]) -> bool:
        """Answers an autocomplete with each value and its label. The next keystroke is its retry."""
        # The library would otherwise answer too, and log a traceback for a dropped connection.
        mark_suggested(self._interaction)
        data = {"choices": [{"name": label, "value": value} for value, label in choices]}
        return await self._gets_through(
            asyncio.wait_for(self._exchange.answer(Callback.SUGGESTIONS, data), RECEIPT_WITHIN_S)
        )

    async def tell(self, text: str) -> bool:
        edited = self._edited, self.message_id
        told = await self.post(notice(text), private=True)
        self._edited, self.message_id = edited  # a live message may be writing through this token
        return told

    async def post_when_ready(self, work: Coroutine[Any, Any, Drawing], *, private: bool = False) -> bool:
        """Like `post`, but shows "thinking" first if the work might outlast Discord's deadline."""
        private = private or self.is_read_only_tap
        return await self.post(await self._stall_for(work, Progress.thinking(private)), private=private)

    async def replace_when_ready(self, work: Coroutine[Any, Any, Drawing]) -> bool:
        return await self.replace(await self._stall_for(work, Progress.ACKNOWLEDGED))

    async def defer_if_slow(self, work: Coroutine[Any, Any, T]) -> T:
        """For work that comes before the choice of an answer. A slow command "thinks" in public."""
        return await self._stall_for(
            work, Progress.ACKNOWLEDGED if self.is_tap else Progress.THINKING_PUBLICLY
        )

    async def _stall_for(self, work: Coroutine[Any, Any, T], deferral: Progress) -> T:
        if handler := asyncio.current_task():
            unfinished = self._exchange.unfinished
            unfinished[handler] = self._tell_of_restart
            handler.add_done_callback(lambda _: unfinished.pop(handler, None))
        task = asyncio.create_task(work)
        try:
            await asyncio.wait([task], timeout=self._exchange.made_at + DEFER_AFTER_S - now())
            if not task.done():
                await self._gets_through(self._exchange.defer(deferral))
            return await task
        finally:
            task.cancel()

    async def _tell_of_restart(self) -> bool:
        with speaking(self.language):
            return await self.tell(
                say("The bot is restarting, so this may not have gone through. Check again in a moment.")
            )

    async def _gets_through(self, answering: Awaitable[object]) -> bool:
        try:
            await answering
        except (Undelivered, TimeoutError) as error:
            log.warning("Could not answer interaction %d: %r", self.id, error)
            return False
        return True

    async def _show(self, drawing: Drawing, deliver: Callable[[Frame], Awaitable[None]]) -> None:
        try:
            try:
                await deliver(drawing())
            except TextBlocked:
                await deliver(without_names(drawing))
        except (Rejected, TextBlocked):
            with suppress(Undelivered, TimeoutError):
                await self._create(Frame(say("Discord would not show my answer. Sorry!")), private=True)
            raise

    async def _overwrite(self, frame: Frame) -> None:
        try:
            await self._exchange.persist(lambda: self.update(frame))
        except AlreadyAnswered:
            self._exchange.progress = Progress.ACKNOWLEDGED
            await self._exchange.persist(lambda: self.update(frame))

    async def _create(self, frame: Frame, private: bool) -> None:
        exchange = self._exchange
        if exchange.progress is Progress.UNANSWERED and was_answered_by_library(self._interaction):
            exchange.progress = Progress.ANSWERED
        if frame.attachment:  # on a slow uplink, any file might miss the deadline for the first answer
            await exchange.defer(Progress.thinking(private))
        if exchange.progress is Progress.UNANSWERED:
            await self._create_as_answer(frame, private)
        elif exchange.progress is Progress.thinking(private):
            self._note_posted(await self._replace_thinking(frame), private)
        elif exchange.progress.is_thinking:
            # Who sees "thinking" is fixed, and a follow-up would only take its place while it shows.
            await self._replace_thinking(Frame(say("Answered separately.")))
            await self._follow_up(frame, private)
            await self._gets_through(exchange.persist(exchange.delete))
        else:
            await self._follow_up(frame, private)
        exchange.progress = Progress.ANSWERED
        exchange.slides.note_post(self.message_id or 0, frame.rows, self.user_id if self.is_tap else None)

    async def _create_as_answer(self, frame: Frame, private: bool) -> None:
        exchange, data = self._exchange, frame.payload() | visibility(private)
        try:
            delivery = await exchange.persist(lambda: exchange.answer(Callback.MESSAGE, data))
        except AlreadyAnswered:
            # Either a receipt was lost, or a refused answer used the interaction up and made nothing.
            exchange.progress = Progress.ANSWERED
            if posted := await self._find_posted():
                self._note_posted(posted, private)
            else:
                await self._follow_up(frame, private)
        else:
            said = delivery.body["interaction"]
            flags = PRIVATE if said.get("response_message_ephemeral") else 0
            self._note_posted({"id": said.get("response_message_id") or 0, "flags": flags}, private)

    async def _find_posted(self) -> Json | None:
        try:
            original = await self._exchange.persist(self._exchange.original)
        except MessageGone:
            return None
        return None if original["id"] == self._exchange.tapped_message.get("id") else original

    async def _replace_thinking(self, frame: Frame) -> Json:
        edit = partial(self._exchange.edit, ORIGINAL, frame, want_body=True)
        delivery = await self._exchange.persist(edit, uploads=bool(frame.attachment))
        self._exchange.progress = Progress.ANSWERED
        return delivery.body

    async def _follow_up(self, frame: Frame, private: bool) -> None:
        follow_up = partial(self._exchange.follow_up, frame, private)
        posted = await self._exchange.persist(follow_up, uploads=bool(frame.attachment))
        self._note_posted(posted, private)
        self._edited = int(posted["id"])

    def _note_posted(self, message: Json, private: bool) -> None:
        self.message_id = int(message["id"]) or None
        self._exchange.was_hidden |= not private and bool(message.get("flags", 0) & PRIVATE)
