"""Where races are shown: one main message, and the private boards that people open beside it.

They outlive a race, so that an event's next one can follow on them.
"""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Protocol

from bot.models.locations import Channel
from bot.models.race_format import RaceFormat
from bot.racing.movable_board import MovableBoard
from bot.racing.screens.protocols import Screens
from bot.racing.screens.race_screens import FixedScreen
from bot.tasks import Sleeper, Tasks, do_nothing, now
from bot.transport.interaction_requests import ANSWER_WITHIN_S
from bot.transport.live_message import LiveMessage
from bot.transport.pacing import ChannelPace, CrowdPace
from bot.transport.reply import Reply
from bot.views.frame import Drawing, Frame, notice

log = logging.getLogger(__name__)

SETTLE_WITHIN_S = 120.0


class ShownRace(Protocol):
    """The race that is being shown, which is told of any trouble."""

    def lost(self) -> None:
        """The main message can no longer be written."""

    def crashed(self, error: BaseException) -> None: ...


class _Showing:
    """What the boards draw, and whom they tell of trouble.

    The boards refer to this and not to their `EventMessages`, so all are freed as soon as the event ends.
    """

    def __init__(self) -> None:
        self.screens: Screens = FixedScreen(notice("…"))
        self.race: ShownRace | None = None

    def draw_main(self) -> Frame:
        return self.screens.main()

    def draw_own(self, user_id: int) -> Frame:
        return self.screens.own(user_id)

    def report_loss(self) -> None:
        if self.race:
            self.race.lost()

    def report_crash(self, error: BaseException) -> None:
        if self.race:
            self.race.crashed(error)
        else:
            log.error("A message could not be drawn", exc_info=error)

    def forget_race(self) -> None:
        self.race = None


class EventMessages:
    def __init__(
        self, channel: Channel, pace: ChannelPace, race_format: RaceFormat, opener: Reply | None
    ) -> None:
        """The main message is the answer to `opener`. With none, it is wherever `move` or a tap puts it."""
        self.channel = channel
        self.format = race_format
        self._opener = opener
        self.pace = CrowdPace(pace) if race_format.is_in_crowd else pace
        self.owner_id: int | None = None
        """The person against whose limit it counts."""
        self.subject = 0
        """Tells apart the private boards that its owner has in the channel."""
        self.opened_at = now()
        self._showing = _Showing()
        self.tasks = Tasks(on_error=self._showing.report_crash)
        self.tasks.when_closed(self._showing.forget_race)
        self.sleeper = Sleeper()
        """For an event that waits between races. It is woken when the bot starts to close."""
        self._posted = asyncio.Event()
        language = opener.language_of_message(private=self.solo) if opener else channel.language
        self._main = self._new_board(
            self._showing.draw_main, self._showing.report_loss, language, private=self.solo
        )
        self._own: dict[int, MovableBoard] = {}

    @property
    def solo(self) -> bool:
        """Whether the main message is its opener's private board."""
        return self.format.is_private

    @property
    def main(self) -> LiveMessage:
        return self._main.message

    @property
    def message_id(self) -> int | None:
        return self._main.message_id

    async def open(self) -> bool:
        """Posts the main message, unless that has been done. Tells whether there is one.

        If Discord shows it to the opener alone, it is their private board from then on.
        """
        if (
            self._opener
            and not self._posted.is_set()
            and await self._main.open(self._opener, even_if_hidden=True)
        ):
            if self._main.is_private and not self.solo:
                self._become_solo()
            self._posted.set()
        return self._posted.is_set()

    async def until_posted(self) -> None:
        await self._posted.wait()

    def is_writable(self, for_s: float) -> bool:
        return self.main.token is not None and self.main.token.expires_at > now() + for_s

    async def keep_writable(self, for_s: float) -> None:
        """If all the taps are on private boards, the main message must move before its token expires."""
        tokens = [board.message.token for board in self._own.values() if board.message.token]
        tokens = [token for token in tokens if not token.forced_private]
        if tokens and not self.is_writable(for_s):
            await self.move_beside(max(tokens, key=lambda token: token.id))

    async def move(self, reply: Reply) -> bool:
        """Posts the main message anew. False if it stays, as when Discord hides the new one from others."""
        if moved := await self._main.open(reply, even_if_hidden=False):
            self._posted.set()
        return moved

    async def move_beside(self, answered: Reply) -> None:
        """Like `move`, with a follow-up that nobody asked for, so nothing is left of one that is hidden."""
        reply = answered.for_another_message()
        if not (reply.forced_private or await self.move(reply)) and reply.message_id:
            await reply.withdraw()

    def adopt(self, message_id: int) -> None:
        """Takes a message that is there already for its main one."""
        self._main.adopt(message_id)
        self._posted.set()

    def is_on_main(self, tap: Reply) -> bool:
        """With nothing posted, the newest public message becomes the main one, as after a restart."""
        if on_main := tap.is_tap and not tap.message_is_private and self._main.claims(tap):
            self._posted.set()
        return on_main

    def has_board_for(self, user_id: int) -> bool:
        return self.solo or user_id in self._own

    def open_own_board(self, reply: Reply) -> None:
        """If `reply` is the opener, the board follows the main message."""

        async def follow() -> None:
            await self._posted.wait()
            if not self.solo:
                await board.open(reply.for_another_message(), even_if_hidden=True)

        board = self._own_board(reply)
        self.tasks.spawn(follow() if reply is self._opener else board.open(reply, even_if_hidden=True))

    def report_trouble_to(self, race: ShownRace) -> None:
        self._showing.race = race

    def show(self, screens: Screens) -> None:
        self._showing.screens = screens
        if self._posted.is_set():
            self.refresh(urgent=True)

    def refresh(self, *, urgent: bool = False) -> None:
        """What is not urgent, such as the agent's moves, concerns only the boards that show other racers."""
        self.main.refresh(urgent=urgent)
        if urgent or self._showing.screens.own_boards_show_others:
            for board in self._own.values():
                board.message.refresh(urgent=urgent)

    def refresh_beside(self, tapped: LiveMessage, user_id: int) -> None:
        """Shows the effect of a tap on the other messages that it concerns."""
        if tapped is not self.main:
            self.main.refresh()
        for owner, board in self._own.items():
            if board.message is not tapped and (
                owner == user_id or self._showing.screens.own_boards_show_others
            ):
                board.message.refresh()

    def message_of(self, tap: Reply) -> LiveMessage | None:
        """None, with the tap answered, if it was on a message that its board has left."""
        board = self._own_board(tap) if tap.message_is_private else self._main
        return None if board.turns_away(tap) else board.message

    async def settle(self) -> None:
        """Sees the last frames onto the screens."""
        boards = self._main, *self._own.values()
        # A crowd has no edits to spare, and another writer may soon be writing to a standing message.
        echo = not (self.format.is_in_crowd or self.format.is_on_standing_message)
        await asyncio.gather(*(board.message.settle(SETTLE_WITHIN_S, echo=echo) for board in boards))
        await self.tasks.wait(ANSWER_WITHIN_S)

    def _become_solo(self) -> None:
        self.format = replace(self.format, is_private=True)
        while self._own:  # a tap that came before Discord's response was taken for one on another message
            self._own.popitem()[1].message.abandon()
        self.main.resend()

    def _own_board(self, owner: Reply) -> MovableBoard:
        user_id = owner.user_id
        if self.solo:
            return self._main
        if user_id not in self._own:
            self._own[user_id] = self._new_board(
                partial(self._showing.draw_own, user_id), do_nothing, owner.language, private=True
            )
        return self._own[user_id]

    def _new_board(
        self, drawing: Drawing, on_gone: Callable[[], None], language: str, *, private: bool
    ) -> MovableBoard:
        """A board keeps the language in which it was first opened, whoever taps it."""
        return MovableBoard(drawing, self.pace, self.tasks, on_gone, language, private=private)
