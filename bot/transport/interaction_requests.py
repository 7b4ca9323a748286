"""One interaction's requests to Discord, and how far its answer has got."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from enum import Enum, IntEnum, auto
from itertools import chain, repeat
from typing import Any, TypeVar
from urllib.parse import quote

import discord

from bot import metrics
from bot.tasks import now
from bot.transport.faults import (
    AlreadyAnswered,
    RateLimited,
    TemporaryFault,
    TokenDead,
    TokenUnknown,
    Undelivered,
)
from bot.transport.origin import Origin
from bot.transport.sender import Delivery, Request, Sender
from bot.views.frame import Frame, Json

ANSWER_WITHIN_S = 3.0
"""Discord's deadline for the first answer to arrive. Its receipt may come later."""
RECEIPT_WITHIN_S = 10.0
UPLOAD_WITHIN_S = 120.0
TOKEN_LIFE_S = 15 * 60.0
SECOND_CHANCE_AFTER_S = 2.0
PRIVATE = 64
ORIGINAL = "@original"
"""The message that the first answer made, updated or acknowledged."""
_ANSWER_PAUSES_S = (0.0, 0.25)
_LATER_PAUSES_S = (0.0, 0.25, 1.0, 2.0, 5.0, 10.0, 30.0)
_USER_INSTALL = "1"
_TAP = discord.InteractionType.component.value
_USED_OF_MESSAGE = ("id", "flags", "components")
"""A board keeps its latest tap for the token, and should not keep a copy of itself in it."""
_KEY = "treasure_race_requests"

T = TypeVar("T")


class Callback(IntEnum):
    """Discord's kinds of first answer to an interaction."""

    MESSAGE = 4
    THINKING = 5
    ACKNOWLEDGE = 6
    UPDATE = 7
    SUGGESTIONS = 8


class Progress(Enum):
    """How far an interaction's answer has got."""

    UNANSWERED = auto()
    ACKNOWLEDGED = auto()
    THINKING_PUBLICLY = auto()
    THINKING_PRIVATELY = auto()
    ANSWERED = auto()

    @classmethod
    def thinking(cls, private: bool) -> "Progress":
        """Return the state in which "thinking" is shown to one person, or to everyone."""
        return cls.THINKING_PRIVATELY if private else cls.THINKING_PUBLICLY

    @property
    def is_thinking(self) -> bool:
        return self in (Progress.THINKING_PUBLICLY, Progress.THINKING_PRIVATELY)


SlowHandlers = dict["asyncio.Task[Any]", Callable[[], Awaitable[object]]]
"""The handlers that are at slow work, each with the way to tell its person something."""


class InteractionRequests:
    """Makes the requests that one interaction's token allows, and tracks how far its answer has got.

    It is kept in the event's data, so that a handler and the error handler share it.
    """

    def __init__(self, event: Json, sender: Sender, slow_handlers: SlowHandlers) -> None:
        self.id = int(event["id"])
        self.origin = Origin.of(event)
        self.is_tap: bool = event["type"] == _TAP
        self.custom_id: str = event["data"].get("custom_id", "")
        message = event.pop("message", {})
        self.tapped_message: Json = {key: message[key] for key in _USED_OF_MESSAGE if key in message}
        self.tapped_message_id = int(self.tapped_message.get("id", 0))
        self.by_user_install = set(event.get("authorizing_integration_owners", ())) == {_USER_INSTALL}
        """Whether the app is here only because a person has installed it to their account."""
        self.was_hidden = False
        """Whether Discord has made a message private that was meant for everyone."""
        self.made_at = now()
        """The inbox moves this back by the time that the interaction spent on its way."""
        self.progress = Progress.UNANSWERED
        self.slow_handlers = slow_handlers
        self.misclicks = sender.misclicks
        self._sender = sender
        self._token = quote(event["token"], safe="")
        self._webhook = f"/webhooks/{event['application_id']}/{self._token}"
        self._unanswered_since = self.made_at if self.is_tap else None
        self._answers_sent = 0
        event["data"][_KEY] = self

    @staticmethod
    def of(interaction: discord.Interaction) -> "InteractionRequests":
        """Return the one that the inbox made for this interaction."""
        data: Any = interaction.data
        requests: InteractionRequests = data[_KEY]
        return requests

    # These try once, and raise the errors in `faults`.

    async def answer(self, kind: Callback, data: Json | None = None) -> Delivery:
        """Send the first answer, which Discord allows only once."""
        if self._unanswered_since is not None:
            metrics.TAP_HANDLING.observe(now() - self._unanswered_since)
            self._unanswered_since = None
        path = f"/interactions/{self.id}/{self._token}/callback"
        payload = {"type": int(kind)} if data is None else {"type": int(kind), "data": data}
        request = Request("POST", path, payload, want_body=kind is Callback.MESSAGE, is_answer=True)
        self._answers_sent += 1
        try:
            return await self._sender.send(request)
        except TokenDead:
            # Discord may also say this of an interaction that an earlier try has answered.
            if self._answers_sent > 1:
                await self._check_for_an_answer()
            raise

    async def edit(self, message: int | str, frame: Frame, *, want_body: bool = False) -> Delivery:
        """Show `frame` in a message of this interaction: `ORIGINAL`, or a follow-up by its id."""
        path = f"{self._webhook}/messages/{message}"
        return await self._sender.send(Request("PATCH", path, frame.payload(), frame.attachment, want_body))

    async def follow_up(self, frame: Frame, private: bool) -> Json:
        """Add a message after the first answer, and return it as Discord made it."""
        payload = frame.payload() | visibility(private)
        request = Request("POST", self._webhook, payload, frame.attachment, want_body=True)
        return (await self._sender.send(request)).body

    async def original(self) -> Json:
        """Fetch the message that the first answer made, updated or acknowledged."""
        request = Request("GET", f"{self._webhook}/messages/{ORIGINAL}", want_body=True)
        return (await self._sender.send(request)).body

    async def delete(self, message: int | str = ORIGINAL) -> None:
        """Delete a message of this interaction."""
        await self._sender.send(Request("DELETE", f"{self._webhook}/messages/{message}"))

    # These try again while that can help, and raise the last error.

    async def defer(self, progress: Progress) -> None:
        """Give a first answer without content, an acknowledgement or "thinking", unless there is one."""
        if self.progress is not Progress.UNANSWERED:
            return
        kind = Callback.THINKING if progress.is_thinking else Callback.ACKNOWLEDGE
        data = visibility(progress is Progress.THINKING_PRIVATELY) if progress.is_thinking else None
        with suppress(AlreadyAnswered):  # by a try whose receipt was lost
            await self.with_retries(lambda: self.answer(kind, data))
        self.progress = progress

    async def with_retries(self, attempt: Callable[[], Awaitable[T]], *, uploads: bool = False) -> T:
        """Call `attempt` until it gets through, or another try cannot help.

        A first answer has seconds to get through. What follows it has as long as the token lives.
        """
        is_first = self.progress is Progress.UNANSWERED
        pauses: Iterator[float]
        if is_first:
            deadline = now() + ANSWER_WITHIN_S
            pauses = iter(_ANSWER_PAUSES_S)
        else:
            deadline = self.made_at + TOKEN_LIFE_S
            pauses = chain(_LATER_PAUSES_S, repeat(_LATER_PAUSES_S[-1]))
        second_chance = iter([SECOND_CHANCE_AFTER_S])
        while True:
            try:
                async with asyncio.timeout(UPLOAD_WITHIN_S if uploads else RECEIPT_WITHIN_S):
                    return await attempt()
            except (TemporaryFault, RateLimited, TokenUnknown, TimeoutError) as fault:
                pause = next(second_chance if isinstance(fault, TokenUnknown) else pauses, None)
                if pause is not None and isinstance(fault, RateLimited):
                    pause = max(pause, fault.retry_after)
                if pause is None or now() + pause > deadline:
                    if is_first and isinstance(fault, TemporaryFault | TimeoutError):
                        await self._check_for_an_answer()
                    raise
            await asyncio.sleep(pause)

    async def _check_for_an_answer(self) -> None:
        """Raise AlreadyAnswered if a try whose receipt was lost has got through, and so left a message."""
        try:
            await asyncio.wait_for(self.original(), ANSWER_WITHIN_S)
        except (Undelivered, TimeoutError):
            return
        raise AlreadyAnswered("its receipt was lost")


def visibility(private: bool) -> Json:
    """Return the part of a new message's payload that says who can see it."""
    return {"flags": PRIVATE if private else 0}
