"""Keeps people's private cards up to date, choosing which get the few edits that can be spared."""

import asyncio
import math
from collections import deque
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple
from weakref import WeakValueDictionary

from bot.core.idle_message import Content, IdleMessage
from bot.core.idle_messages import IdleMessages
from bot.features.cup.card_state import CardState, Step, card_of
from bot.features.cup.rights import can_cancel
from bot.features.cup.screens.card import action_of, card_frame
from bot.features.cup.screens.public import deleted_frame
from bot.features.cup.user import CupUser
from bot.models.cups import CupHeader, CupState
from bot.racing.messages import EventMessages
from bot.storage.database import Database
from bot.storage.seasons import load_cup_in_season
from bot.tasks import Timer, now, unix_now
from bot.transport.faults import RateLimited, Undelivered
from bot.transport.live_message import LiveMessage
from bot.transport.pacing import CrowdPace
from bot.transport.reply import Reply
from bot.views.frame import Frame
from game.cup import CupPhase

EDITS = 15
"""In any `WITHIN_S`. With the public message's they fit a limit of 30. Probing for more would use it up."""
WITHIN_S = 60
PUBLIC_FIRST_S = 0.3
"""How long cards wait after a change, so that the public message is edited before them."""


@dataclass(slots=True)
class CardMessage:
    """A private message that shows one person's card."""

    user: CupUser
    drawn: CardState | None = None
    is_newest: bool = True
    """An earlier card is left alone, unless it is wrong about whether the person has joined."""
    is_due_for_edit: bool = False
    """Whether it has been chosen for an edit."""


class _KeptCard(NamedTuple):
    message: CardMessage
    writer: IdleMessage
    former_board: LiveMessage | None
    """The writer of the run that the message showed before, whose last frame may still be waiting."""


class _Urgency(NamedTuple):
    """How badly a card needs an edit. The greater goes first."""

    edit_allowance: float
    """It is edited only while there have been fewer recent edits than this."""
    nearness: float
    """Greater for an earlier last call."""


class CupCards:
    """The private cards of one open cup."""

    def __init__(
        self, state: CupState, messages: EventMessages, database: Database, idle: IdleMessages
    ) -> None:
        self._state = state
        self._messages = messages
        self._pace = CrowdPace(messages.pace)
        self._database = database
        self._idle = idle
        self._kept: dict[int, _KeptCard] = {}
        """By message id, with the latest to be tapped last."""
        self._newest: dict[int, CardMessage] = {}
        """By user id."""
        self._edits: WeakValueDictionary[int, asyncio.Task[None]] = WeakValueDictionary()
        """The edits that are in flight, by message id."""
        self._edited_at: deque[float] = deque(maxlen=EDITS)
        self._next_pass = Timer(messages.tasks, self.refresh)
        self._milestone: object = None
        messages.tasks.when_closed(self._kept.clear)

    def draw(self, message: CardMessage, effort: str) -> Frame:
        """Draw a card, and remember what it shows. `effort` is what the person's run took, besides time."""
        message.drawn = card_of(self._state, message.user.user_id, unix_now())
        return _frame(self._state, message.user, message.drawn, effort)

    def keep(self, message: CardMessage, token: Reply, former_board: LiveMessage | None = None) -> None:
        """Make the message that `token` edits the person's card, and keep it up to date from now on."""
        message_id = token.message_id or token.tapped_message_id
        self._supersede(message.user.user_id)
        self._newest[message.user.user_id] = message
        shown = partial(_frame, self._state, message.user, message.drawn, "") if message.drawn else None
        writer = self._idle.keep_private(token, partial(self._content, message), shown)
        if self._messages.tasks.closed:  # the writer reads the stored cup from now on
            return
        self._kept.pop(message_id, None)
        self._kept[message_id] = _KeptCard(message, writer, former_board)
        if message.drawn != card_of(self._state, message.user.user_id, unix_now()):
            self.refresh_soon()

    def release(self, tap: Reply) -> None:
        """Stop updating the person's card and the tapped message, as the tap's answer replaces both."""
        self._supersede(tap.user_id)
        kept = self._kept.pop(tap.tapped_message_id, None)
        if kept and kept.former_board:
            kept.former_board.abandon()
        self._idle.release(tap.tapped_message_id)

    async def hand_over(self, tap: Reply) -> None:
        """Release the tapped card for a board, and wait for any edit that could land on top of that."""
        self.release(tap)
        if edit := self._edits.get(tap.tapped_message_id):
            await tap.defer_if_slow(asyncio.wait([edit]))

    def notice_change(self) -> None:
        """Refresh the cards soon, if the cup has changed in a way that concerns everyone."""
        state = self._state
        cup = state.record.cup
        milestone = (
            cup.phase,
            cup.round,
            cup.deadline,
            state.time_is_up,
            state.final is None,
            bool(cup.divisions),
            cup.entrants if cup.phase is CupPhase.LOBBY else None,
        )
        if milestone != self._milestone:
            self._milestone = milestone
            self.refresh_soon()

    def refresh(self) -> None:
        """Edit the outdated cards, most urgent first. What does not get through is left to the next tap."""
        if self._pace.opens_at(urgent=True) > now():
            return
        if self._state.paused and not self._state.record.cup.phase.over:
            return
        for urgency, message_id in self._outdated_cards():
            recent = [at for at in self._edited_at if at > now() - WITHIN_S]
            if len(recent) >= urgency.edit_allowance:
                self._next_pass.start(recent[0] + WITHIN_S)
                return
            self._edited_at.append(now())
            kept = self._kept[message_id]
            kept.message.is_due_for_edit = True
            self._edits[message_id] = self._messages.tasks.spawn(self._edit(message_id, kept.writer))

    def refresh_soon(self) -> None:
        """Call `refresh` once the public message has had its edit."""
        self._next_pass.start(now() + PUBLIC_FIRST_S)

    def _outdated_cards(self) -> list[tuple[_Urgency, int]]:
        """Return the urgency and the message id of each card that needs an edit, most urgent first."""
        time = unix_now()
        outdated = []
        for message_id, (message, writer, _) in reversed(self._kept.items()):
            if not (writer.token and _may_be_outdated(message, self._state)):
                continue
            card = card_of(self._state, message.user.user_id, time)
            if card != message.drawn:
                outdated.append((_urgency(message.drawn, card, len(self._newest)), message_id))
        return sorted(outdated, key=lambda entry: entry[0], reverse=True)

    def _supersede(self, user_id: int) -> None:
        if earlier := self._newest.pop(user_id, None):
            earlier.is_newest = False

    async def _edit(self, message_id: int, writer: IdleMessage) -> None:
        try:
            await writer.write_text()
        except RateLimited as fault:
            self._pace.refused(fault.retry_after, now())
        except (Undelivered, TimeoutError):
            pass
        newer = self._kept.get(message_id)
        if newer and newer.writer is not writer and newer.writer.shown != writer.shown:
            newer.message.drawn = None  # the edit may have landed on top of a tap's answer
            newer.writer.answered(None, None)
            self.refresh_soon()

    async def _content(self, message: CardMessage) -> Content | None:
        if message.is_due_for_edit:
            message.is_due_for_edit = False
            message.drawn = card_of(self._state, message.user.user_id, unix_now())
            return Content(partial(_frame, self._state, message.user, message.drawn, ""))
        if self._messages.tasks.closed and message.is_newest:
            return await stored_card(self._database, self._state.record.header, message.user)
        return None


async def stored_card(database: Database, header: CupHeader, user: CupUser) -> Content:
    """Read a person's card from the database, for a cup that has left memory."""
    record = await load_cup_in_season(database, header.location, header.id)
    if record is None:
        return Content(deleted_frame, is_last=True)
    state = CupState(record, paused=True)
    return Content(partial(_frame, state, user, card_of(state, user.user_id, unix_now()), ""))


def _frame(state: CupState, user: CupUser, card: CardState, effort: str) -> Frame:
    return card_frame(state, card, can_manage=can_cancel(state, user, unix_now()), effort=effort)


def _may_be_outdated(message: CardMessage, state: CupState) -> bool:
    if message.is_newest or message.drawn is None:
        return True
    cup = state.record.cup
    return cup.phase is CupPhase.LOBBY and message.drawn.is_entered != (message.user.user_id in cup.entrants)


def _urgency(drawn: CardState | None, card: CardState, card_count: int) -> _Urgency:
    """Rate the edit from `drawn` to `card`.

    Mere news leaves an edit for each card, in case its button changes next.
    """
    step = card.prompt.step
    drawn_step = drawn.prompt.step if drawn else None
    if step is Step.PLAY_FINAL and drawn_step is not step:
        return _Urgency(math.inf, 0)
    is_only_news = drawn_step and step is not Step.OVER and action_of(step) is action_of(drawn_step)
    allowance = max(1, EDITS - card_count) if is_only_news else EDITS
    return _Urgency(allowance, -(card.prompt.at or math.inf))
