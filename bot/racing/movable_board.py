"""A board that can move to a new message, as people dismiss or lose sight of one, and its token expires."""

from collections.abc import Callable

from bot.racing.screens.own_board import moved_frame
from bot.tasks import Tasks, do_nothing
from bot.transport.live_message import LiveMessage
from bot.transport.pacing import ChannelPace
from bot.transport.reply import Reply
from bot.views.frame import Drawing


class MovableBoard:
    """Keeps one board on its newest message. Each message that it leaves says so."""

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
        self._drawing = drawing
        self._pace = pace
        self._tasks = tasks
        self._on_gone = on_gone
        self._language = language
        self.is_private = private
        self.message = self._new_message()
        self._opened_by = 0
        self.message_id: int | None = None

    async def open(self, opener: Reply, *, even_if_hidden: bool) -> bool:
        """Post the board as the answer to `opener`, and close the message that it was on.

        If Discord hides a shared board from everyone else, it either stays where it was or becomes private.
        """
        earlier = self.message
        opened_by = self._opened_by
        message = self._new_message()
        self._move_to(message)
        self._opened_by = opener.id
        posted = await message.open(opener, private=self.is_private)
        if posted and opener.forced_private and not self.is_private:
            self.is_private = even_if_hidden
            posted = even_if_hidden
        if posted:
            self.message_id = opener.message_id
            earlier.refresh(urgent=True)
        elif self._opened_by == opener.id:
            self._move_to(earlier)
            self._opened_by = opened_by
            message.abandon()
            earlier.resend()  # a tap meanwhile was told that it had moved
        return posted

    def contains(self, tap: Reply) -> bool:
        """Tell whether a tap was on the board, and not on a message that it has left. Ids grow with time."""
        return tap.tapped_message_id >= self._opened_by

    def claims(self, tap: Reply) -> bool:
        """Take the tapped message for the board, unless the board has left it. Tell whether it did."""
        if not self.contains(tap):
            return False
        self.adopt(tap.tapped_message_id)
        return True

    def adopt(self, message_id: int) -> None:
        """Take a message that is there already, and so leave all older ones."""
        self._opened_by = message_id
        self.message_id = message_id

    def turns_away(self, tap: Reply) -> bool:
        """Answer a tap on a message that the board has left. Tell whether it was one."""
        if self.contains(tap):
            return False
        self._tasks.spawn(tap.replace(moved_frame))
        return True

    def _new_message(self) -> LiveMessage:
        return LiveMessage(self._drawing, self._pace, self._tasks, self._on_gone, self._language)

    def _move_to(self, message: LiveMessage) -> None:
        """Show the board on `message`. The one that it leaves says so, and no longer matters if lost."""
        self.message.assign(moved_frame, do_nothing)
        message.assign(self._drawing, self._on_gone)
        self.message = message
