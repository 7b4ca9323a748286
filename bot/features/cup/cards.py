"""People's private cards. While their cup is open, it chooses which get the few edits that can be spared."""

import math
from collections import deque
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from bot.core.idle_message import Content, IdleMessage
from bot.core.idle_messages import IdleMessages
from bot.features.cup.card_state import Card, Step, card_of
from bot.features.cup.rights import Asker, bar_to_cancelling
from bot.features.cup.screens.card import action_of, card_frame
from bot.features.cup.screens.public import deleted_frame
from bot.models.cups import CupHeader, CupState
from bot.racing.messages import EventMessages
from bot.storage.database import Database
from bot.storage.seasons import load_cup_in_season
from bot.tasks import Timer, now, unix_now
from bot.transport.faults import RateLimited, Undelivered
from bot.transport.pacing import CrowdPace
from bot.transport.reply import Reply
from bot.views.frame import Frame
from game.cup import CupPhase

EDITS, WITHIN_S = 15, 60
"""With the public message's, they fit a limit of 30 a minute. Finding the real one would use it up."""
PUBLIC_FIRST_S = 0.3


@dataclass(slots=True)
class Holder:
    """One of a person's private messages."""

    asker: Asker
    drawn: Card | None = None
    is_newest: bool = True
    """An earlier card is left alone, unless it is wrong about whether the person has joined."""
    has_turn: bool = False
    """Whether it has been chosen for an edit."""


class _Kept(NamedTuple):
    holder: Holder
    writer: IdleMessage


class CupCards:
    def __init__(
        self, state: CupState, messages: EventMessages, database: Database, idle: IdleMessages
    ) -> None:
        self._state, self._messages, self._pace = state, messages, CrowdPace(messages.pace)
        self._database = database
        self._idle = idle
        self._kept: dict[int, _Kept] = {}
        """By message id, with the latest to be tapped last."""
        self._newest: dict[int, Holder] = {}
        """By user id."""
        self._edited_at: deque[float] = deque(maxlen=EDITS)
        self._next_pass = Timer(messages.tasks, self.refresh)
        self._moment: object = None
        messages.tasks.when_closed(self._kept.clear)

    def draw(self, holder: Holder, effort: str) -> Frame:
        holder.drawn = card_of(self._state, holder.asker.user_id, unix_now())
        return _frame(self._state, holder.asker, holder.drawn, effort)

    def keep(self, holder: Holder, token: Reply) -> None:
        """From now on the person's card is the message that `token` edits."""
        message_id = token.message_id or token.tapped_message_id
        self._supersede(holder.asker.user_id)
        self._newest[holder.asker.user_id] = holder
        shown = partial(_frame, self._state, holder.asker, holder.drawn, "") if holder.drawn else None
        writer = self._idle.keep_private(token, partial(self._content, holder), shown)
        self._kept.pop(message_id, None)
        self._kept[message_id] = _Kept(holder, writer)
        if holder.drawn != card_of(self._state, holder.asker.user_id, unix_now()):
            self.refresh_soon()

    def drop(self, tap: Reply) -> None:
        """The answer to this tap takes over from the person's card, and from any message that it was on."""
        self._supersede(tap.user_id)
        self._kept.pop(tap.tapped_message_id, None)
        self._idle.release(tap.tapped_message_id)

    def notice_change(self) -> None:
        state, cup = self._state, self._state.record.cup
        moment = (
            cup.phase,
            cup.round,
            cup.deadline,
            state.time_is_up,
            state.final is None,
            bool(cup.divisions),
            cup.entrants if cup.phase is CupPhase.LOBBY else None,
        )
        if moment != self._moment:
            self._moment = moment
            self.refresh_soon()

    def refresh(self) -> None:
        """What does not get through is left to the person's next tap."""
        state, time = self._state, unix_now()
        if self._pace.opens_at(urgent=True) > now() or (state.paused and not state.record.cup.phase.over):
            return
        stale = []
        for message_id, (holder, writer) in reversed(self._kept.items()):
            if not (writer.token and _may_be_outdated(holder, state)):
                continue
            card = card_of(state, holder.asker.user_id, time)
            if card != holder.drawn:
                stale.append((_urgency(holder.drawn, card, len(self._newest)), message_id))
        for (allowance, _), message_id in sorted(stale, key=lambda entry: entry[0], reverse=True):
            recent = [at for at in self._edited_at if at > now() - WITHIN_S]
            if len(recent) >= allowance:
                self._next_pass.start(recent[0] + WITHIN_S)
                return
            self._edited_at.append(now())
            holder, writer = self._kept[message_id]
            holder.has_turn = True
            self._messages.tasks.spawn(self._edit(message_id, writer))

    def refresh_soon(self) -> None:
        self._next_pass.start(now() + PUBLIC_FIRST_S)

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
            newer.holder.drawn = None  # the edit may have landed on top of a tap's answer
            newer.writer.answered(None, None)
            self.refresh_soon()

    async def _content(self, holder: Holder) -> Content | None:
        if holder.has_turn:
            holder.has_turn = False
            holder.drawn = card_of(self._state, holder.asker.user_id, unix_now())
            return Content(partial(_frame, self._state, holder.asker, holder.drawn, ""))
        if self._messages.tasks.closed and holder.is_newest:
            return await stored_card(self._database, self._state.record.header, holder.asker)
        return None


async def stored_card(database: Database, header: CupHeader, asker: Asker) -> Content:
    """A person's card of a cup that has left memory."""
    record = await load_cup_in_season(database, header.location, header.id)
    if record is None:
        return Content(deleted_frame, is_last=True)
    state = CupState(record, paused=True)
    return Content(partial(_frame, state, asker, card_of(state, asker.user_id, unix_now()), ""))


def _frame(state: CupState, asker: Asker, card: Card, effort: str) -> Frame:
    organises = bar_to_cancelling(state, asker, unix_now()) is None
    return card_frame(state, card, organises=organises, effort=effort)


def _may_be_outdated(holder: Holder, state: CupState) -> bool:
    if holder.is_newest or holder.drawn is None:
        return True
    cup = state.record.cup
    return cup.phase is CupPhase.LOBBY and holder.drawn.is_entered != (holder.asker.user_id in cup.entrants)


def _urgency(drawn: Card | None, card: Card, cards: int) -> tuple[float, int]:
    """How many recent edits it may follow, and then how soon its last call is.

    Mere news leaves an edit for each card, in case its button changes next.
    """
    step, was = card.turn.step, drawn and drawn.turn.step
    if step is not was and step is Step.PLAY_FINAL:
        return math.inf, 0
    is_only_news = was and step is not Step.OVER and action_of(step) is action_of(was)
    return max(1, EDITS - cards) if is_only_news else EDITS, -(card.turn.at or 2**62)
