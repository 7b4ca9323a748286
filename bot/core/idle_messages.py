"""Has every idle message follow the data that it shows.

A feature says how its kind of message is drawn (`register`) and hands each one over (`keep`). After that
it only reports changes (`changed`). Public messages are stored, so a change reaches them after a restart.
Private ones can be edited only through their token, so they are kept in memory while that lives.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple
from weakref import WeakValueDictionary

import discord

from bot.core.background_jobs import LONGEST_REST_S, BackgroundJob
from bot.core.bot_messages import BotMessages
from bot.core.idle_message import Content, Draw, IdleMessage, hash_of
from bot.core.permissions import server_in_reach
from bot.models.locations import Channel, Location
from bot.storage.database import Database, StorageError
from bot.storage.idle_messages import (
    StoredMessage,
    due_messages,
    forget_message,
    mark_due,
    save_message,
    stored_hash,
)
from bot.tasks import Tasks, Timer, now
from bot.transport.reply import Reply
from bot.views.frame import Drawing

log = logging.getLogger(__name__)

PRIVATE_EDIT_EVERY_S = 4.0
"""One change may outdate hundreds of private cards, and a channel may allow only 30 edits a minute."""
RELEASE_EVERY_S = 300


class Address(NamedTuple):
    """Where a public message is, and what it is about."""

    channel: Channel
    message_id: int
    kind: str
    subject_id: int


DrawKind = Callable[[Address], Awaitable[Content | None]]


@dataclass(eq=False)
class _Public:
    address: Address
    writer: IdleMessage
    stored_as: str | None = None
    """What its row says that it shows. None if it has no row, or that is marked as due."""


class _Private(NamedTuple):
    location_id: int
    writer: IdleMessage


class IdleMessages:
    """All messages that nobody is playing on, but that must follow their data."""

    def __init__(
        self,
        client: discord.Client,
        database: Database,
        bot_messages: BotMessages,
        language_of: Callable[[int], str],
    ) -> None:
        self._client = client
        self._database = database
        self._bot_messages = bot_messages
        self._language_of = language_of
        self._kinds: dict[str, DrawKind] = {}
        self._public: WeakValueDictionary[int, _Public] = WeakValueDictionary()
        """By message id, for as long as anything is writing one, so that it never has two writers."""
        self._with_token: set[_Public] = set()
        self._private: dict[int, _Private] = {}
        self._changed_at = float("-inf")
        """When any location last changed. A needless redrawing costs only a read."""
        self._tasks = Tasks(
            on_error=lambda error: log.error("A message could not be redrawn", exc_info=error)
        )
        self._release = Timer(self._tasks, self._release_expired)
        self.job = BackgroundJob("Redrawing idle messages", self._update_due)

    def register(self, kind: str, draw: DrawKind) -> None:
        """Register how a kind of message is drawn. Its name is stored, so it must never change."""
        self._kinds[kind] = draw

    def keep(self, address: Address, token: Reply | None, shown: Drawing | None) -> None:
        """Take over a public message. `token` edits it, and `shown` is what it shows, if that is known."""
        message = self._message_at(address)
        message.writer.language = address.channel.language
        message.writer.answered(token, shown)
        self._with_token.add(message)
        self._release_later()
        self._tasks.spawn(self._store_and_update(message))

    def keep_private(self, token: Reply, draw: Draw, shown: Drawing | None) -> IdleMessage:
        """Take over the private message that `token` edits, until `release` or the token's end."""
        message_id = token.message_id or token.tapped_message_id
        self.release(message_id)
        writer = IdleMessage(draw, token.language, bot_editor=lambda: None)
        writer.answered(token, shown)
        self._private[message_id] = _Private(token.location.id, writer)
        self._release_later()
        if self._changed_at >= token.made_at and not self._tasks.closed:  # it may have been drawn before that
            self._tasks.spawn(_update_private([writer]))
        return writer

    def release(self, message_id: int) -> None:
        """Stop writing a private message that is about to become something else."""
        if message := self._private.pop(message_id, None):
            message.writer.is_finished = True

    async def is_outdated(self, tap: Reply, drawing: Drawing) -> bool:
        """Return whether the tapped message may show something other than this drawing."""
        if message := self._public.get(tap.tapped_message_id):
            return not message.writer.shows(drawing)
        shown = await stored_hash(self._database, tap.tapped_message_id)
        return shown != hash_of(drawing, tap.channel.language)

    def changed(self, location_id: int, subject_id: int | None = None) -> None:
        """Redraw a location's messages, or the public ones about one subject. It neither waits nor fails."""
        if self._tasks.closed:
            return
        self._tasks.spawn(self._update_public(location_id, subject_id))
        if subject_id is None:
            self._changed_at = now()
            writers = [one.writer for one in self._private.values() if one.location_id == location_id]
            self._tasks.spawn(_update_private(reversed(writers)))

    async def close(self) -> None:
        await self._tasks.close()

    async def _store_and_update(self, message: _Public) -> None:
        with suppress(StorageError):  # the update tries again
            await self._store(message)
        await self._update(message)  # a change may have come since it was drawn

    async def _update_public(self, location_id: int, subject_id: int | None) -> None:
        stored: list[_Public] = []
        with suppress(StorageError):  # those with a token need no row
            stored = self._messages_for(await mark_due(self._database, location_id, subject_id))
        recent = {
            one
            for one in self._with_token
            if one.address.channel.location.id == location_id and subject_id in (None, one.address.subject_id)
        }
        for message in sorted(recent, key=lambda one: one.address.message_id):
            self._tasks.spawn(self._update(message))
        for message in stored:  # one at a time, as there may be a podium for every cup ever held
            if message not in recent:
                await self._update(message)

    async def _update_due(self) -> float:
        """Redraw what a stop or an outage left undone, and what other processes have changed."""
        for message in self._messages_for(await due_messages(self._database)):
            await self._update(message)
        return LONGEST_REST_S

    async def _update(self, message: _Public) -> None:
        try:
            if await message.writer.write():
                await self._store(message)
        except StorageError as error:
            log.warning("Message %d will be redrawn later: %s", message.address.message_id, error)

    async def _store(self, message: _Public) -> None:
        channel, message_id, kind, subject_id = message.address
        shown = message.writer.shown
        if not server_in_reach(self._client, channel.location.id):  # the bot's token could never edit it
            return
        if message.writer.is_finished:
            await forget_message(self._database, message_id)
        elif shown != message.stored_as:
            row = StoredMessage(message_id, channel.location.id, channel.id, kind, subject_id, shown)
            await save_message(self._database, row)
            message.stored_as = shown

    def _messages_for(self, due: Iterable[StoredMessage]) -> list[_Public]:
        """Find the writers of the rows that this process can redraw, newest first."""
        messages = []
        for row in sorted(due, reverse=True):
            if not server_in_reach(self._client, row.guild_id):
                continue
            if row.kind not in self._kinds:  # its feature has been removed, and may come back
                continue
            is_known = row.message_id in self._public
            channel = Channel(Location(row.guild_id), row.channel_id, self._language_of(row.guild_id))
            message = self._message_at(Address(channel, row.message_id, row.kind, row.subject_id))
            message.stored_as = None
            if not is_known:
                message.writer.shown = row.shown
            messages.append(message)
        return messages

    def _message_at(self, address: Address) -> _Public:
        writer = IdleMessage(
            partial(self._kinds[address.kind], address),
            address.channel.language,
            partial(self._bot_messages.to_message, address.channel, address.message_id),
        )
        return self._public.setdefault(address.message_id, _Public(address, writer))

    def _release_later(self) -> None:
        if not self._release.pending:
            self._release.start(now() + RELEASE_EVERY_S)

    def _release_expired(self) -> None:
        self._with_token = {one for one in self._with_token if one.writer.token}
        self._private = {key: one for key, one in self._private.items() if one.writer.token}
        if self._with_token or self._private:
            self._release_later()


async def _update_private(writers: Iterable[IdleMessage]) -> None:
    for writer in writers:
        before = writer.shown
        if writer.token:
            with suppress(StorageError):  # its next tap redraws it
                await writer.write()
        if writer.shown != before:
            await asyncio.sleep(PRIVATE_EDIT_EVERY_S)
