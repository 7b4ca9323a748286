"""Keeps people's private cards current, with the few edits that a channel can spare."""

import asyncio
import math
from collections import deque
from dataclasses import dataclass

from bot.events.cup.rights import Asker, bar_to_cancelling
from bot.models.cup_card import Card, Step, card_of
from bot.models.cups import CupState
from bot.racing.messages import EventMessages
from bot.tasks import Timer, now, unix_now
from bot.transport.faults import RateLimited, Undelivered
from bot.transport.pacing import CrowdPace
from bot.transport.reply import Reply
from bot.views.events.cup_card import action_of, card_frame
from bot.views.frame import Frame, in_language
from bot.views.names import Namer, plain_name

EDITS, WITHIN_S = 15, 60
"""With the public message's, they fit a limit of 30 a minute. Finding the real one would use it up."""
PUBLIC_FIRST_S = 0.3
EDIT_WITHIN_S = 5.0


@dataclass(slots=True)
class Holder:
    """One of a person's private messages."""

    asker: Asker
    drawn: Card | None = None
    token: Reply | None = None


class CupCards:
    def __init__(self, state: CupState, messages: EventMessages) -> None:
        self._state, self._messages, self._pace = state, messages, CrowdPace(messages.pace)
        self._newest: dict[int, Holder] = {}
        """By user id, with the latest to tap last."""
        self._edited_at: deque[float] = deque(maxlen=EDITS)
        self._next_pass = Timer(messages.tasks, self.refresh)
        self._moment: object = None

    def draw(self, holder: Holder, effort: str, name: Namer) -> Frame:
        state, time = self._state, unix_now()
        holder.drawn = card_of(state, holder.asker.user_id, time)
        organises = bar_to_cancelling(state, holder.asker, time) is None
        return card_frame(state, holder.drawn, name, organises=organises, effort=effort)

    def keep(self, holder: Holder, token: Reply) -> None:
        """From now on the person's card is the message that `token` edits."""
        self.drop(holder.asker.user_id)
        holder.token, self._newest[holder.asker.user_id] = token, holder
        if holder.drawn != card_of(self._state, holder.asker.user_id, unix_now()):
            self._refresh_soon()

    def drop(self, user_id: int) -> None:
        """Their message has become something else, or a newer one has taken over."""
        self._newest.pop(user_id, None)

    def notice_change(self) -> None:
        state, cup = self._state, self._state.record.cup
        moment = (
            cup.phase,
            cup.round,
            cup.deadline,
            state.time_is_up,
            state.final is None,
            bool(cup.divisions),
        )
        if moment != self._moment:
            self._moment = moment
            self._refresh_soon()

    def refresh(self) -> None:
        """What does not get through is left to the person's next tap."""
        state, time = self._state, unix_now()
        if self._pace.opens_at(urgent=True) > now() or (state.paused and not state.record.cup.phase.over):
            return
        cards = [(one, card_of(state, user_id, time)) for user_id, one in reversed(self._newest.items())]
        stale = [(_urgency(one.drawn, card, len(cards)), one) for one, card in cards if card != one.drawn]
        for (allowance, _), holder in sorted(stale, key=lambda entry: entry[0], reverse=True):
            recent = [at for at in self._edited_at if at > now() - WITHIN_S]
            if len(recent) >= allowance:
                self._next_pass.start(recent[0] + WITHIN_S)
                return
            if holder.token and not holder.token.expired:
                self._edited_at.append(now())
                self._messages.tasks.spawn(self._edit(holder, holder.token))

    def _refresh_soon(self) -> None:
        self._next_pass.start(now() + PUBLIC_FIRST_S)

    async def _edit(self, holder: Holder, token: Reply) -> None:
        user_id = holder.asker.user_id
        frame = in_language(token.language, lambda name: self.draw(holder, "", name))(plain_name)
        try:
            await asyncio.wait_for(token.edit(frame), EDIT_WITHIN_S)
        except RateLimited as fault:
            self._pace.refused(fault.retry_after, now())
        except (Undelivered, TimeoutError):
            holder.token = None
        if (newest := self._newest.get(user_id, holder)) is not holder and newest.drawn != holder.drawn:
            newest.drawn = None  # the edit may have landed on top of a tap's answer
            self._refresh_soon()


def _urgency(drawn: Card | None, card: Card, cards: int) -> tuple[float, int]:
    """How many recent edits it may follow, and then how soon its last call is.

    Mere news leaves an edit for each card, in case its button changes next.
    """
    step, was = card.turn.step, drawn and drawn.turn.step
    if step is not was and step is Step.PLAY_FINAL:
        return math.inf, 0
    is_only_news = was and step is not Step.OVER and action_of(step) is action_of(was)
    return max(1, EDITS - cards) if is_only_news else EDITS, -(card.turn.at or 2**62)
