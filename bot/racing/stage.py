"""Where races are shown: one main message, and the private boards that people open beside it.

A stage outlives a race, so that the next one can follow on the same messages.
"""

import asyncio
import logging
from collections.abc import Callable
from functools import partial

from bot.racing.private_board import PrivateBoard
from bot.tasks import Tasks
from bot.transport.live_message import LiveMessage
from bot.transport.pacing import ChannelPace
from bot.transport.reply import ANSWER_WITHIN_S, Reply
from bot.views.frame import Frame, notice
from bot.views.names import Namer
from bot.views.screens import Screens, Still

log = logging.getLogger(__name__)

SETTLE_WITHIN_S = 120.0


class Stage:
    def __init__(self, opener: Reply, pace: ChannelPace, *, solo: bool) -> None:
        """The main message of a `solo` stage is its opener's private board."""
        self.opener, self.pace, self.solo = opener, pace, solo
        self.language = opener.language
        self.tasks = Tasks(on_error=lambda error: self.on_error(error))
        self.screens: Screens = Still(notice("…"))
        self.on_lost: Callable[[], None] = lambda: None
        self.on_error: Callable[[BaseException], None] = lambda error: log.error(
            "A stage failed", exc_info=error
        )
        self.taken = True
        """Whether a race is on, or another is to come."""
        self._posted = False
        self._own: dict[int, PrivateBoard] = {}
        self._public = (
            None if solo else LiveMessage(self._draw_main, pace, self.tasks, self._lose, self._language)
        )
        if solo:
            self._own[opener.user_id] = PrivateBoard(
                self._draw_main, pace, self.tasks, self._lose, self._language
            )

    @property
    def main(self) -> LiveMessage:
        return self._public or self._own[self.opener.user_id].message

    async def open(self) -> bool:
        """Posts the main message, unless that has been done. Tells whether there is one."""
        if not self._posted:
            self._posted = await (self._public or self._own[self.opener.user_id]).open(self.opener)
        return self._posted

    def open_own_board(self, reply: Reply) -> None:
        self.tasks.spawn(self._own_board(reply.user_id).open(reply))

    def show(self, screens: Screens) -> None:
        self.screens = screens
        if self._posted:
            self.refresh(urgent=True)

    def refresh(self, *, urgent: bool = False) -> None:
        """What is not urgent, such as the agent's moves, does not concern the boards beside the main one."""
        for message in self._messages() if urgent else [self.main]:
            message.refresh(urgent=urgent)

    def refresh_beside(self, tapped: LiveMessage, user_id: int) -> None:
        """Shows the effect of a tap on this person's other message."""
        if tapped is not self.main:
            self.main.refresh()
        elif (own := self._own.get(user_id)) and own.message is not tapped:
            own.message.refresh()

    def message_of(self, tap: Reply) -> LiveMessage | None:
        """None, with the tap answered, if it was on a message that its board has left."""
        if not (self.solo or tap.message_is_private):
            return self.main
        board = self._own_board(tap.user_id)
        return None if board.turns_away(tap) else board.message

    async def settle(self) -> None:
        """Sees the last frames onto the screens."""
        await asyncio.gather(*(message.settle(SETTLE_WITHIN_S) for message in self._messages()))
        await self.tasks.wait(ANSWER_WITHIN_S)

    def _messages(self) -> list[LiveMessage]:
        own = [board.message for board in self._own.values()]
        return [self._public, *own] if self._public else own

    def _own_board(self, user_id: int) -> PrivateBoard:
        if user_id not in self._own:
            self._own[user_id] = PrivateBoard(
                partial(self._draw_own, user_id), self.pace, self.tasks, lambda: None, self._language
            )
        return self._own[user_id]

    def _draw_main(self, name: Namer) -> Frame:
        return self.screens.main(name)

    def _draw_own(self, user_id: int, name: Namer) -> Frame:
        return self.screens.own(user_id, name)

    def _language(self) -> str:
        return self.language

    def _lose(self) -> None:
        self.on_lost()
