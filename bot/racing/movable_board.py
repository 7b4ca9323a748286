"""A board that can move to a new message, as people dismiss or lose sight of one, and its token expires."""

from collections.abc import Callable

from bot.language import say
from bot.racing.screens.own_board import moved_frame
from bot.tasks import Tasks, do_nothing
from bot.transport.live_message import LiveMessage
from bot.transport.pacing import ChannelPace
from bot.transport.reply import Reply
from bot.views.frame import Drawing, Frame


def _moved_to_tap_frame() -> Frame:
    return Frame(say("This board has moved to the message that you tapped."))


class MovableBoard:
    """Keeps one board on the message where it was last opened. Each message that it leaves says so."""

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
        self._taken_over_id: int | None = None
        """The id of its message, if that was there before the board."""
        self.message_id: int | None = None

    async def open(self, opener: Reply, *, even_if_hidden: bool, in_place: bool = False) -> bool:
        """Show the board as the answer to `opener`, and close the message that it was on.

        With `in_place`, a tap on a private message turns that message into the board. Otherwise it is posted.
        If Discord hides a shared board from everyone else, it either stays where it was or becomes private.
        """
        earlier = self.message
        opened_by = self._opened_by
        taken_over_id = self._taken_over_id
        target_id = opener.tapped_message_id if in_place and opener.message_is_private else None
        if target_id and self.contains(opener) and target_id in (self.message_id, taken_over_id):
            earlier.answer(opener)  # it is on that message already
            return True
        message = self._new_message()
        self._opened_by = opener.id
        self._taken_over_id = target_id
        self._move_to(message)
        if target_id:
            posted = await message.open_in_place(opener)
        else:
            posted = await message.open(opener, private=self.is_private)
        if posted and opener.forced_private and not self.is_private:
            self.is_private = even_if_hidden
            posted = even_if_hidden
        if posted:
            self.message_id = target_id or opener.message_id
            earlier.refresh(urgent=True)
        elif self._opened_by == opener.id:
            self._opened_by = opened_by
            self._taken_over_id = taken_over_id
            self._move_to(earlier)
            message.abandon()
            earlier.resend()  # a tap meanwhile was told that it had moved
        return posted

    def contains(self, tap: Reply) -> bool:
        """Tell whether a tap was on the board, and not on a message that it has left. Ids grow with time."""
        return tap.tapped_message_id >= self._opened_by or tap.tapped_message_id == self._taken_over_id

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
        self._tasks.spawn(tap.replace(self._moved_notice))
        return True

    @property
    def _moved_notice(self) -> Drawing:
        """What the messages that it has left should say. One that it has taken over may be older."""
        return _moved_to_tap_frame if self._taken_over_id else moved_frame

    def _new_message(self) -> LiveMessage:
        return LiveMessage(self._drawing, self._pace, self._tasks, self._on_gone, self._language)

    def _move_to(self, message: LiveMessage) -> None:
        """Show the board on `message`. The one that it leaves says so, and no longer matters if lost."""
        self.message.assign(self._moved_notice, do_nothing)
        message.assign(self._drawing, self._on_gone)
        self.message = message
