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
    """Answers one command or tap. Handlers use it in place of the library's `interaction.response`."""

    def __init__(self, interaction: discord.Interaction) -> None:
        super().__init__(interaction)
        self._edited: int | str = ORIGINAL
        self.message_id: int | None = None
        """The message that `post` made, once Discord has said."""

    def for_another_message(self) -> "Reply":
        """Return a second reply, to post and edit a follow-up with while this one edits the first answer."""
        return Reply(self._interaction)

    # These try once, for `LiveMessage`, and raise the errors in `faults`.

    async def update(self, frame: Frame) -> Delivery:
        """Answer a tap by changing the message that it was on."""
        with self._requests.misclicks.changing(self.tapped_message_id, frame.rows):
            if self._requests.progress is Progress.UNANSWERED:
                delivery = await self._requests.answer(Callback.UPDATE, frame.payload())
            else:
                delivery = await self._requests.edit(ORIGINAL, frame)
        self._requests.progress = Progress.ANSWERED
        return delivery

    async def edit(self, frame: Frame) -> Delivery:
        """Change the message that this interaction made, updated or acknowledged."""
        with self._requests.misclicks.changing(self.message_id or self.tapped_message_id, frame.rows):
            return await self._requests.edit(self._edited, frame)

    # These retry while that can help, and return whether the answer got through.

    async def acknowledge(self) -> bool:
        """Answer a tap without changing anything."""
        return await self._gets_through(self._requests.defer(Progress.ACKNOWLEDGED))

    async def post(self, drawing: Drawing, *, private: bool = False) -> bool:
        """Answer with a new message, or add one if there is an answer already."""
        private = private or self.is_read_only_tap
        drawing = in_language(self.language_of_message(private=private), drawing)
        return await self._gets_through(self._show(drawing, partial(self._create, private=private)))

    async def replace(self, drawing: Drawing) -> bool:
        """Answer a tap by changing the message that it was on."""
        drawing = in_language(self.language_of_message(private=self.message_is_private), drawing)
        return await self._gets_through(self._show(drawing, self._overwrite))

    async def rewrite(self, drawing: Drawing) -> bool:
        """Change the private message that `post` made."""
        frame = in_language(self.language, drawing)()
        return await self._gets_through(self._requests.with_retries(partial(self.edit, frame)))

    async def withdraw(self) -> bool:
        """Delete the message that `post` made."""
        return await self._gets_through(
            self._requests.with_retries(partial(self._requests.delete, self._edited))
        )

    async def suggest(self, choices: Iterable[tuple[str, str]]) -> bool:
        """Answer an autocomplete with each value and its label."""
        # The library would otherwise answer too, and log a traceback for a dropped connection.
        mark_suggested(self._interaction)
        data = {"choices": [{"name": label, "value": value} for value, label in choices]}
        answer = partial(self._requests.answer, Callback.SUGGESTIONS, data)
        return await self._gets_through(self._requests.with_retries(answer))

    async def tell(self, text: str) -> bool:
        """Show a line of text to this person alone."""
        edited = self._edited
        message_id = self.message_id
        told = await self.post(notice(text), private=True)
        # A live message may be writing through this token, and must go on editing its own message.
        self._edited = edited
        self.message_id = message_id
        return told

    async def post_when_ready(self, work: Coroutine[Any, Any, Drawing], *, private: bool = False) -> bool:
        """Post what `work` returns, showing "thinking" first if it might outlast Discord's deadline."""
        private = private or self.is_read_only_tap
        drawing = await self._defer_while_slow(work, Progress.thinking(private))
        return await self.post(drawing, private=private)

    async def replace_when_ready(self, work: Coroutine[Any, Any, Drawing]) -> bool:
        """Change the tapped message to what `work` returns, acknowledging the tap first if that is slow."""
        drawing = await self._defer_while_slow(work, Progress.ACKNOWLEDGED)
        return await self.replace(drawing)

    async def defer_if_slow(self, work: Coroutine[Any, Any, T]) -> T:
        """Return the result of `work`, deferring the answer if it might outlast Discord's deadline.

        It is for work that comes before the choice of an answer, so a slow command "thinks" in public.
        """
        deferral = Progress.ACKNOWLEDGED if self.is_tap else Progress.THINKING_PUBLICLY
        return await self._defer_while_slow(work, deferral)

    async def _defer_while_slow(self, work: Coroutine[Any, Any, T], deferral: Progress) -> T:
        if handler := asyncio.current_task():
            slow_handlers = self._requests.slow_handlers
            slow_handlers[handler] = self._tell_of_restart
            handler.add_done_callback(lambda _: slow_handlers.pop(handler, None))
        task = asyncio.create_task(work)
        try:
            await asyncio.wait([task], timeout=self._requests.made_at + DEFER_AFTER_S - now())
            if not task.done():
                await self._gets_through(self._requests.defer(deferral))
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
            await self._requests.with_retries(lambda: self.update(frame))
        except AlreadyAnswered:
            self._requests.progress = Progress.ACKNOWLEDGED
            await self._requests.with_retries(lambda: self.update(frame))

    async def _create(self, frame: Frame, private: bool) -> None:
        requests = self._requests
        if requests.progress is Progress.UNANSWERED and was_answered_by_library(self._interaction):
            requests.progress = Progress.ANSWERED
        if frame.attachment:  # on a slow uplink, any file might miss the deadline for the first answer
            await requests.defer(Progress.thinking(private))
        if requests.progress is Progress.UNANSWERED:
            await self._create_as_answer(frame, private)
        elif requests.progress is Progress.thinking(private):
            self._note_posted(await self._replace_thinking(frame), private)
        elif requests.progress.is_thinking:
            # Who sees "thinking" is fixed, and a follow-up would only take its place while it shows.
            await self._replace_thinking(Frame(say("Answered separately.")))
            await self._follow_up(frame, private)
            await self._gets_through(requests.with_retries(requests.delete))
        else:
            await self._follow_up(frame, private)
        requests.progress = Progress.ANSWERED
        requests.misclicks.note_post(self.message_id or 0, frame.rows, self.user_id if self.is_tap else None)

    async def _create_as_answer(self, frame: Frame, private: bool) -> None:
        requests = self._requests
        data = frame.payload() | visibility(private)
        try:
            delivery = await requests.with_retries(lambda: requests.answer(Callback.MESSAGE, data))
        except AlreadyAnswered:
            # Either a receipt was lost, or a refused answer used the interaction up and made nothing.
            requests.progress = Progress.ANSWERED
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
            original = await self._requests.with_retries(self._requests.original)
        except MessageGone:
            return None
        return None if original["id"] == self._requests.tapped_message.get("id") else original

    async def _replace_thinking(self, frame: Frame) -> Json:
        edit = partial(self._requests.edit, ORIGINAL, frame, want_body=True)
        delivery = await self._requests.with_retries(edit, uploads=bool(frame.attachment))
        self._requests.progress = Progress.ANSWERED
        return delivery.body

    async def _follow_up(self, frame: Frame, private: bool) -> None:
        follow_up = partial(self._requests.follow_up, frame, private)
        posted = await self._requests.with_retries(follow_up, uploads=bool(frame.attachment))
        self._note_posted(posted, private)
        self._edited = int(posted["id"])

    def _note_posted(self, message: Json, private: bool) -> None:
        self.message_id = int(message["id"]) or None
        if not private and message.get("flags", 0) & PRIVATE:
            self._requests.was_hidden = True
