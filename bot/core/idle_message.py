"""The writer of one message that changes now and then, such as a podium or a card.

It draws the message afresh, and edits it only if that differs from what it shows. The newest tap's token
serves while it lives, and after that the bot's own, which cannot add a picture or edit a private message.
"""

import asyncio
import hashlib
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import NamedTuple

import orjson

from bot.transport.editor import MessageEditor
from bot.transport.faults import (
    MessageGone,
    RateLimited,
    TemporaryFault,
    TextBlocked,
    TokenDead,
    Undelivered,
)
from bot.transport.interaction_requests import UPLOAD_WITHIN_S
from bot.transport.reply import Reply
from bot.views.frame import Attachment, Drawing, in_language, without_names

log = logging.getLogger(__name__)

EDIT_WITHIN_S = 5.0
RETRY_PAUSES_S = (0.0, 0.5, 2.0, 5.0, 10.0, 30.0, 60.0)


class Content(NamedTuple):
    """What a message should show by now."""

    drawing: Drawing
    picture: Callable[[str], Awaitable[Attachment | None]] | None = None
    """Draws a picture, in the language that it is given. That takes a while, so the text goes first."""
    is_last: bool = False
    """Whether nothing can change it again, as when its subject is gone."""


Draw = Callable[[], Awaitable[Content | None]]
"""Gives None to leave the message as it is, as while something else is writing it."""


class IdleMessage:
    """Keeps one message showing what its `draw` gives."""

    def __init__(self, draw: Draw, language: str, bot_editor: Callable[[], MessageEditor | None]) -> None:
        self.draw = draw
        self.language = language
        self.shown = ""
        """A hash of its frame, without any picture. Empty if that is not known."""
        self.is_finished = False
        """Whether it has been deleted, or will never need another edit."""
        self._bot_editor = bot_editor
        self._token: Reply | None = None
        self._pictured = ""
        """The value of `shown` for which a picture has been added."""
        self._writing = asyncio.Lock()

    @property
    def token(self) -> Reply | None:
        """The newest tap's token, while it can still edit the message."""
        return self._token if self._token and not self._token.expired else None

    def answered(self, token: Reply | None, drawing: Drawing | None) -> None:
        """Note that the message has been written from elsewhere, with this drawing if that is known."""
        self._token = token or self._token
        self._pictured = ""
        is_certain = not self._writing.locked()  # an edit in flight may land on top of it
        self.shown = hash_of(drawing, self.language) if drawing and is_certain else ""

    def shows(self, drawing: Drawing) -> bool:
        """Return whether the message is known to show this drawing."""
        return self.shown == hash_of(drawing, self.language)

    async def write(self) -> bool:
        """Update the message, as far as Discord allows. Return False if it should be tried later."""
        for pause_s in RETRY_PAUSES_S:
            try:
                await self._add_picture(await self.write_text())
            except RateLimited as limit:
                await asyncio.sleep(max(pause_s, limit.retry_after))
            except (TemporaryFault, TimeoutError):
                await asyncio.sleep(pause_s)
            except Undelivered as fault:
                log.info("An idle message stays as it is: %r", fault)
                return True
            else:
                return True
        return False

    async def write_text(self) -> Content | None:
        """Try once to update all but the picture. Raises TimeoutError, or one of the errors in `faults`."""
        async with self._writing:
            token = self._token
            content = await self.draw()
            if content and not self.shows(content.drawing) and not self.is_finished:
                await self._edit(content.drawing, token)
            self.is_finished |= bool(content and content.is_last)
            return content

    async def _edit(self, drawing: Drawing, token: Reply | None) -> None:
        if token and not token.expired:
            try:
                await asyncio.wait_for(self._send(token, drawing), EDIT_WITHIN_S)
            except TokenDead:
                if self._token is token:
                    self._token = None
            else:
                if self._token is not token:  # a tap was answered meanwhile, and either may have landed last
                    self.shown = ""
                return
        if editor := self._bot_editor():
            await self._send(editor, drawing)
            if self.token:
                self.shown = ""

    async def _send(self, editor: MessageEditor, drawing: Drawing) -> None:
        worded = in_language(self.language, drawing)
        shown = hash_of(drawing, self.language)
        self.shown = ""
        self._pictured = ""
        try:
            await editor.edit(worded())
        except TextBlocked:
            await editor.edit(without_names(worded))
        except MessageGone:
            self.is_finished = True
            raise
        self.shown = shown

    async def _add_picture(self, content: Content | None) -> None:
        """Draw and attach the picture. The lock is free while it is drawn, so a change need not wait."""
        if not (content and content.picture and self.token and self.shows(content.drawing)):
            return
        shown = self.shown
        if self._pictured == shown:
            return
        picture = await content.picture(self.language)
        async with self._writing:
            if picture and self.token and self.shown == shown and self._pictured != shown:
                frame = replace(in_language(self.language, content.drawing)(), attachment=picture)
                await asyncio.wait_for(self.token.edit(frame), UPLOAD_WITHIN_S)
                self._pictured = shown


def hash_of(drawing: Drawing, language: str) -> str:
    """Hash a drawing's frame, to tell later whether a message still shows it."""
    frame = in_language(language, drawing)()
    return hashlib.sha256(orjson.dumps(frame.payload())).hexdigest()
