"""A board that can move to a new message, as people dismiss or lose sight of one, and its token expires."""

from collections.abc import Callable

from bot.racing.screens.own_board import moved_frame
from bot.tasks import Tasks, do_nothing
from bot.transport.live_message import LiveMessage
from bot.transport.pacing import ChannelPace
from bot.transport.reply import Reply
from bot.views.frame import Drawing


class MovableBoard:
    def __init__(
        self,
        drawing: Drawing,
        pace: ChannelPace,
        tasks: Tasks,
        on_gone: Callable[[], None],
        language: str,
        *,
        private: bool,
    ) -> None:
        self._drawing, self._pace, self._tasks, self._on_gone = drawing, pace, tasks, on_gone
        self._language, self.is_private = language, private
        self.message = self._new_message()
        self._opened_by = 0
        self.message_id: int | None = None

    async def open(self, opener: Reply, *, even_if_hidden: bool) -> bool:
        """Posts the board as the answer to `opener`, and closes the message that it was on.

        If Discord hides a shared board from everyone else, it either stays where it was or becomes private.
        """
        earlier, opened_by = self.message, self._opened_by
        message = self._new_message()
        self._move_to(message)
        self._opened_by = opener.id
        posted = await message.open(opener, private=self.is_private)
        if posted and opener.forced_private and not self.is_private:
            self.is_private = posted = even_if_hidden
        if posted:
            self.message_id = opener.message_id
            earlier.refresh(urgent=True)
        elif self._opened_by == opener.id:
            self._move_to(earlier)
            self._opened_by = opened_by
            message.abandon()
            earlier.resend()  # a tap meanwhile was told that it had moved
        return posted

    def holds(self, tap: Reply) -> bool:
        """False for a message that the board has left. Discord's ids grow with time."""
        return tap.tapped_message_id >= self._opened_by

    def claims(self, tap: Reply) -> bool:
        """Like `holds`, but from then on the board has left every message older than the tapped one."""
        if is_held := self.holds(tap):
            self.adopt(tap.tapped_message_id)
        return is_held

    def adopt(self, message_id: int) -> None:
        self._opened_by = self.message_id = message_id

    def turns_away(self, tap: Reply) -> bool:
        """Answers a tap that the board does not hold."""
        if is_old := not self.holds(tap):
            self._tasks.spawn(tap.replace(moved_frame))
        return is_old

    def _new_message(self) -> LiveMessage:
        return LiveMessage(self._drawing, self._pace, self._tasks, self._on_gone, self._language)

    def _move_to(self, message: LiveMessage) -> None:
        """Show the board on `message`. The one that it leaves says so, and no longer matters if lost."""
        self.message.assign(moved_frame, do_nothing)
        message.assign(self._drawing, self._on_gone)
        self.message = message
