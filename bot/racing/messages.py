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
        """Hear that the main message can no longer be written."""

    def crashed(self, error: BaseException) -> None:
        """Hear that one of its tasks has failed."""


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
    """An event's main message and private boards, and the tasks that keep them up to date."""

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
        self._menus: list[Reply] = []

    @property
    def solo(self) -> bool:
        """Whether the main message is its opener's private board."""
        return self.format.is_private

    @property
    def main(self) -> LiveMessage:
        """The message that everyone sees, or the private board of a race for one."""
        return self._main.message

    @property
    def message_id(self) -> int | None:
        """The main message's id, once it has been posted."""
        return self._main.message_id

    async def open(self) -> bool:
        """Post the main message, unless that has been done. Tell whether there is one.

        If Discord shows it to the opener alone, it is their private board from then on.
        """
        if self._opener is None or self._posted.is_set():
            return self._posted.is_set()
        if await self._main.open(self._opener, even_if_hidden=True, in_place=self.format.opens_in_place):
            if self._main.is_private and not self.solo:
                self._become_solo()
            self._posted.set()
        return self._posted.is_set()

    async def until_posted(self) -> None:
        """Wait until there is a main message."""
        await self._posted.wait()

    @property
    def writable_for_s(self) -> float:
        """How much longer the main message's token lasts."""
        return self.main.token.expires_at - now() if self.main.token else 0

    def is_writable(self, for_s: float) -> bool:
        """Tell whether the main message's token lasts this much longer."""
        return self.writable_for_s > for_s

    async def keep_writable(self, for_s: float) -> None:
        """Move the main message if its token expires too soon, as when all taps are on private boards."""
        tokens = [board.message.token for board in self._own.values() if board.message.token]
        tokens = [token for token in tokens if not token.forced_private]
        if tokens and not self.is_writable(for_s):
            await self.move_beside(max(tokens, key=lambda token: token.id))

    async def move(self, reply: Reply) -> bool:
        """Post the main message anew. False if it stays, as when Discord hides the new one from others."""
        moved = await self._main.open(reply, even_if_hidden=False)
        if moved:
            self._posted.set()
        return moved

    async def move_beside(self, answered: Reply) -> None:
        """Move the main message to a follow-up. Nobody asked for that, so a hidden one is deleted."""
        reply = answered.for_another_message()
        if reply.forced_private:
            return
        moved = await self.move(reply)
        if not moved and reply.message_id:
            await reply.withdraw()

    def adopt(self, message_id: int) -> None:
        """Take a message that is there already for the main one."""
        self._main.adopt(message_id)
        self._posted.set()

    def is_on_main(self, tap: Reply) -> bool:
        """Tell whether a tap was on the main message.

        With nothing posted, the newest public message becomes the main one, as after a restart.
        """
        on_main = tap.is_tap and not tap.message_is_private and self._main.claims(tap)
        if on_main:
            self._posted.set()
        return on_main

    def has_board_for(self, user_id: int) -> bool:
        """Tell whether someone has a private board."""
        return self.solo or user_id in self._own

    def open_own_board(self, reply: Reply, *, in_place: bool = False) -> None:
        """Answer with the person's private board. For the opener, it follows the main message.

        With `in_place`, a tap on a private message turns that message into the board.
        """

        async def follow() -> None:
            await self._posted.wait()
            if not self.solo:
                await board.open(reply.for_another_message(), even_if_hidden=True)

        board = self._own_board(reply)
        if reply is self._opener:
            self.tasks.spawn(follow())
        else:
            self.tasks.spawn(board.open(reply, even_if_hidden=True, in_place=in_place))

    def note_menu(self, posted: Reply) -> None:
        """Remember a private message that someone has opened from the lobby, for `remove_menus`."""
        self._menus.append(posted)

    def remove_menus(self) -> None:
        """Delete the lobby's menus. They lie under the board, and would push its course off a phone."""
        while self._menus:
            self.tasks.spawn(self._menus.pop().withdraw())

    def report_trouble_to(self, race: ShownRace) -> None:
        """Choose the race that hears of a lost message or a failed task."""
        self._showing.race = race

    def show(self, screens: Screens) -> None:
        """Draw the messages with these screens from now on."""
        self._showing.screens = screens
        if self._posted.is_set():
            self.refresh(urgent=True)

    def refresh(self, *, urgent: bool = False) -> None:
        """Redraw the messages. What is not urgent skips the private boards that show no other racer."""
        self.main.refresh(urgent=urgent)
        if urgent or self._showing.screens.own_boards_show_others:
            for board in self._own.values():
                board.message.refresh(urgent=urgent)

    def refresh_beside(self, tapped: LiveMessage, user_id: int) -> None:
        """Show the effect of a tap on the other messages that it concerns."""
        if tapped is not self.main:
            self.main.refresh()
        for owner, board in self._own.items():
            if board.message is not tapped and (
                owner == user_id or self._showing.screens.own_boards_show_others
            ):
                board.message.refresh()

    def message_of(self, tap: Reply) -> LiveMessage | None:
        """Find the message that a tap was on. If its board has left that one, answer it and give None."""
        board = self._own_board(tap) if tap.message_is_private else self._main
        return None if board.turns_away(tap) else board.message

    async def settle(self) -> None:
        """Wait until the last frames have reached the screens."""
        boards = [self._main, *self._own.values()]
        # A crowd has no edits to spare, and another writer may soon be writing to a standing message.
        echo = not (self.format.is_in_crowd or self.format.is_on_standing_message)
        last_frames = [board.message.settle(SETTLE_WITHIN_S, echo=echo) for board in boards]
        await asyncio.gather(*last_frames)
        await self.tasks.wait(ANSWER_WITHIN_S)

    def _become_solo(self) -> None:
        self.format = replace(self.format, is_private=True)
        while self._own:  # a tap that came before Discord's response was taken for one on another message
            _owner, board = self._own.popitem()
            board.message.abandon()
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
