"""A cup's public message: when it is redrawn, and how it is kept editable.

Join and Play are answered in private, so that no limit on the channel holds them up.
"""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from discord.utils import snowflake_time

from bot.core.context import Context
from bot.core.idle_messages import Address
from bot.features.cup.podiums import KIND
from bot.features.cup.screens.card import current_card_frame
from bot.features.cup.screens.public import cup_frame
from bot.models.cups import CupState
from bot.racing.messages import EventMessages
from bot.racing.screens.own_board import moved_frame
from bot.storage.cups import note_message
from bot.storage.database import Database, StorageError
from bot.tasks import Timer, now, unix_now
from bot.transport.reply import Reply
from bot.views.frame import Frame
from game.cup import CupPhase

REDRAW_EVERY_S = 4.0
"""Keeps a crowd's news within a limit of 30 edits a minute."""
TAP_FIRST_S = 0.02
"""Lets the tap that began a phase carry its frame, as no limit holds up an answer."""
WRITABLE_FOR_S = 7 * 60
"""Outlasts the longest round or final."""
THROTTLED_AFTER_S = 3600
"""Discord allows few edits of a message this old."""


@dataclass(frozen=True)
class _CupScreens:
    state: CupState
    own_boards_show_others = False

    def main(self) -> Frame:
        return cup_frame(self.state)

    def own(self, user_id: int) -> Frame:
        """Draw the card that a finalist's board becomes after the final."""
        return current_card_frame(self.state, user_id, unix_now())


class CupMessage:
    """The public message of one open cup."""

    def __init__(
        self, state: CupState, messages: EventMessages, database: Database, context: Context
    ) -> None:
        self._state = state
        self._messages = messages
        self._database = database
        self._context = context
        self._screens = _CupScreens(state)
        self._redraw = Timer(messages.tasks, self._redraw_now)
        self._redrawn_at = now() - REDRAW_EVERY_S
        self._phase_drawn = state.record.cup.phase
        self._moving = asyncio.Lock()
        self.show()

    @property
    def can_be_edited(self) -> bool:
        """Whether it can be written with no further tap."""
        return self._messages.main.editor is not None

    @property
    def shows_final(self) -> bool:
        """Whether the final is being raced on it."""
        return self._state.in_final and self._messages.is_writable(0)

    def show(self) -> None:
        """Show the cup at once, replacing the final if that was showing."""
        self._redraw.cancel()
        self._messages.show(self._screens)

    def redraw(self, *, urgent: bool) -> None:
        """Schedule a redrawing. One that is not `urgent` waits for its turn, to save edits."""
        if urgent:
            self._redraw.start(now() + TAP_FIRST_S)
        elif not self._redraw.pending:
            self._redraw.start(self._redrawn_at + REDRAW_EVERY_S)

    def adopt_stored_message(self) -> None:
        """Write to the stored message with the bot token, if no tap has said which message is the cup's."""
        stored_id = self._state.record.message_id
        if stored_id and self._messages.message_id is None:
            self._messages.adopt(stored_id)
            self._note_where_it_is()

    def check_it_is_there(self) -> None:
        """Send its frame again, which finds out if it has been deleted."""
        self._messages.main.resend()

    async def move(self, reply: Reply) -> None:
        """Post it as the answer to a command. It stays where it is if Discord hides that from others."""
        await self._messages.move(reply)
        self._note_where_it_is()

    async def answer(self, tap: Reply) -> None:
        """Answer a tap on a public message with the cup as it stands."""
        if not self._is_tapped_by(tap):
            await tap.replace(moved_frame)
            await self.repost_if_needed(tap)
        elif self._state.paused:  # it is leaving memory
            await tap.replace(partial(cup_frame, self._state))
        elif self._messages.is_writable(0):
            self._messages.main.answer(tap)
        else:
            await self._renew_token(tap)

    async def private_reply(self, reply: Reply) -> Reply:
        """Return the reply for a private answer, after renewing the public message's token if need be."""
        if not reply.is_tap or reply.message_is_private:
            return reply
        if not self._is_tapped_by(reply):
            await reply.replace(moved_frame)
        elif not self._messages.is_writable(WRITABLE_FOR_S):
            await self._renew_token(reply)  # a private answer would bring it no token
        return reply.for_another_message()

    async def repost_if_needed(self, answered: Reply) -> None:
        """Post it again if it has been deleted, or cannot be edited freely for much longer."""
        async with self._moving:
            is_writable = self._messages.is_writable(0 if self._state.in_final else WRITABLE_FOR_S)
            if not is_writable or self._is_too_old_to_play_on():
                await self._messages.move_beside(answered)
                self._note_where_it_is()

    def _is_too_old_to_play_on(self) -> bool:
        """Return whether Discord will soon throttle its edits, and that matters.

        A lobby needs few edits, and a move would spoil a final that has begun.
        """
        message_id = self._messages.message_id
        if message_id is None or self._state.in_final or self._state.record.cup.phase is CupPhase.LOBBY:
            return False
        age_s = unix_now() - snowflake_time(message_id).timestamp()
        return age_s + WRITABLE_FOR_S > THROTTLED_AFTER_S

    async def _renew_token(self, tap: Reply) -> None:
        await self._messages.main.acknowledge(tap)
        self._messages.refresh(urgent=True)
        self._messages.sleeper.wake()

    def _is_tapped_by(self, tap: Reply) -> bool:
        is_on_it = self._messages.is_on_main(tap)
        if is_on_it:
            self._note_where_it_is()
        return is_on_it

    def _note_where_it_is(self) -> None:
        """Record the message's id, so that the bot token can write it once every tap's token has expired."""
        messages = self._messages
        message_id = messages.message_id
        if message_id is None or message_id == self._state.message_id:
            return
        self._state.message_id = message_id
        messages.sleeper.wake()  # a final may be waiting for somewhere to be shown
        messages.main.fall_back_on(self._context.bot_messages.to_message(messages.channel, message_id))
        address = Address(messages.channel, message_id, KIND, self._state.record.header.id)
        self._context.idle_messages.keep(address, None, None)  # a crash would hand nothing over
        if message_id != self._state.record.message_id and not messages.tasks.closed:
            messages.tasks.spawn(self._store_message_id(message_id))

    async def _store_message_id(self, message_id: int) -> None:
        with suppress(StorageError):  # only a podium's later redrawing depends on it
            await note_message(self._database, self._state.record.header.id, message_id)

    def _redraw_now(self) -> None:
        phase = self._state.record.cup.phase
        self._messages.refresh(urgent=self._phase_drawn is not phase)
        self._redrawn_at = now()
        self._phase_drawn = phase
