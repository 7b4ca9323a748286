"""Answers a command or a tap with the person's private card, and has the card kept up to date."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from bot.core.context import Context
from bot.features.cup.cards import CardMessage, stored_card
from bot.features.cup.open_cup import OpenCup
from bot.features.cup.options import NO_OPTIONS, CupOptions
from bot.features.cup.screens.card import current_card_frame, other_cup_note
from bot.features.cup.user import CupUser
from bot.models.cups import CupState
from bot.tasks import unix_now
from bot.transport.reply import Reply
from bot.views.frame import Drawing, Frame

Deliver = Callable[[Drawing], Awaitable[bool]]
"""One of a reply's ways to show a drawing. It returns whether that got through."""


def user_of(reply: Reply) -> CupUser:
    """Return the person who sent an interaction."""
    return CupUser(reply.user_id, reply.user_name, reply.id, reply.is_moderator)


async def answer_with_card(cup: OpenCup, tap: Reply) -> None:
    """Show the person's card: on the tapped message if that is private, and otherwise on a new one."""
    if tap.message_is_private:
        await send_card(cup, tap, tap.replace)
    else:
        await post_card(cup, await cup.message.private_reply(tap))
    await cup.message.repost_if_needed(tap)


async def post_card(cup: OpenCup, reply: Reply, options: CupOptions = NO_OPTIONS) -> None:
    """Post the person's card as a new private message."""
    await send_card(cup, reply, partial(reply.post, private=True), options)


async def send_card(cup: OpenCup, reply: Reply, deliver: Deliver, options: CupOptions = NO_OPTIONS) -> None:
    """Deliver the person's card of an open cup, with a note if their `options` asked for another cup."""
    message = CardMessage(user_of(reply))

    def draw() -> Frame:
        card = cup.cards.draw(message, "")
        if options.differ_from(cup.state.record):
            return replace(card, body=f"{other_cup_note(cup.state.record)}\n\n{card.body}")
        return card

    cup.cards.release(reply)
    if await deliver(draw):
        cup.cards.keep(message, reply)


async def send_ended_card(context: Context, state: CupState, reply: Reply, deliver: Deliver) -> None:
    """Deliver the person's card of a cup that is over."""
    card = partial(current_card_frame, state, reply.user_id, unix_now())
    if await deliver(card):
        draw = partial(stored_card, context.database, state.record.header, user_of(reply))
        context.idle_messages.keep_private(reply, draw, card)
