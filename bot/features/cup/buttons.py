"""Handles taps on a cup's own buttons, on its public message and on people's cards."""

from functools import partial

from bot.core.buttons import STALE_BUTTON
from bot.core.context import Context
from bot.errors import Refusal
from bot.features.cup.card_replies import answer_with_card, post_card, send_ended_card, user_of
from bot.features.cup.card_state import Step, card_of
from bot.features.cup.open_cup import OpenCup
from bot.features.cup.rights import check_can_cancel
from bot.features.cup.screens.buttons import CUP_ROUTE, CupAction, parse_cup_button
from bot.features.cup.screens.calls import call_frames
from bot.features.cup.screens.card import confirm_cancel_frame
from bot.features.cup.screens.public import deleted_frame
from bot.features.cup.service import Cups
from bot.language import say
from bot.models.cups import CupState
from bot.racing.messages import EventMessages
from bot.repeats import REPEAT_WITHIN_S
from bot.storage.schedules import claim_call
from bot.tasks import now, unix_now
from bot.transport.reply import Reply
from game.cup import CupPhase

CHANGES = {
    CupAction.JOIN: OpenCup.join,
    CupAction.LEAVE: OpenCup.leave,
    CupAction.START: OpenCup.start,
    CupAction.CHECK_IN: OpenCup.check_in,
    CupAction.CONFIRM_CANCEL: OpenCup.cancel,
}
"""What each button changes in the cup, before its tap is answered."""
ANSWERED_PRIVATELY = (CupAction.JOIN, CupAction.CARD, CupAction.ARRIVE, CupAction.CANCEL)
"""A double tap on one of these would bring two messages."""


def register(context: Context, cups: Cups) -> None:
    """Route the taps on a cup's buttons."""
    context.buttons.add(CUP_ROUTE, partial(_on_button, context, cups), closed_by_ban=True)


async def back_to_cup(context: Context, cups: Cups, tap: Reply, cup_id: int) -> None:
    """Answer a tap on a run or a final that the bot is no longer running, with the cup as it stands."""
    await _on_action(context, cups, tap, cup_id, CupAction.SHOW)


async def _on_button(context: Context, cups: Cups, tap: Reply) -> None:
    try:
        cup_id, action = parse_cup_button(tap.custom_id)
    except ValueError:
        raise Refusal(say(STALE_BUTTON)) from None
    brings_a_message = action is CupAction.PLAY or (
        action in ANSWERED_PRIVATELY and not tap.message_is_private
    )
    if brings_a_message and context.buttons.is_double_tap(tap):
        await tap.acknowledge()
    else:
        await _on_action(context, cups, tap, cup_id, action)


async def _on_action(context: Context, cups: Cups, tap: Reply, cup_id: int, action: CupAction) -> None:
    found = await tap.defer_if_slow(cups.find(tap.channel, cup_id))
    if found is None:
        await tap.replace(deleted_frame)
    elif isinstance(found, OpenCup):
        await _on_open_cup(context, cups, found, tap, action)
    else:
        await _on_ended_cup(context, cups, CupState(found), tap, action)


async def _on_open_cup(context: Context, cups: Cups, cup: OpenCup, tap: Reply, action: CupAction) -> None:
    user = user_of(tap)
    cup.note_activity(user)
    if change := CHANGES.get(action):
        await tap.defer_if_slow(change(cup, user))
    if action is CupAction.PLAY:
        await _play(cups, cup, tap)
    elif action is CupAction.ARRIVE:
        await post_card(cup, tap)
        await cup.message.repost_if_needed(tap)
    elif action is CupAction.CANCEL:
        check_can_cancel(cup.state, user, unix_now())
        reply = await cup.message.private_reply(tap)
        await reply.post(partial(confirm_cancel_frame, cup.header.id), private=True)
    elif tap.message_is_private or action in ANSWERED_PRIVATELY:  # the public message may be limited
        await answer_with_card(cup, tap)
    else:
        await cup.message.answer(tap)
    if action is CupAction.START:
        await _call_entrants(context, cup, tap)


async def _on_ended_cup(context: Context, cups: Cups, state: CupState, tap: Reply, action: CupAction) -> None:
    podiums = cups.podiums
    has_podium = state.record.cup.phase is CupPhase.WON
    if tap.message_is_private:
        context.idle_messages.release(tap.tapped_message_id)
        await send_ended_card(context, state, tap, tap.replace)
    elif action is CupAction.ARRIVE:
        await send_ended_card(context, state, tap, partial(tap.post, private=True))
    elif action is CupAction.CARD and has_podium:
        if await podiums.is_outdated(tap, state):  # a private answer could not edit it
            await podiums.answer(tap, state)
        reply = tap.for_another_message()
        await send_ended_card(context, state, reply, partial(reply.post, private=True))
    elif has_podium and not tap.button_is_showing:
        await tap.acknowledge()  # a redrawing would take the replay off the podium
    else:
        await podiums.answer(tap, state)


async def _play(cups: Cups, cup: OpenCup, tap: Reply) -> None:
    """Answer Play with the board of the person's run or final, or with a card that says why there is none."""
    if tap.user_id in cup.runs:
        await _show_run_again(cup, tap)
        return
    if card_of(cup.state, tap.user_id, unix_now()).prompt.step is Step.PLAY_FINAL:
        await _open_board(cup, cup.messages, tap)
        return
    if cup.cup.may_play(tap.user_id, unix_now()) and await cups.runs.start(cup, tap, user_of(tap)):
        return
    await answer_with_card(cup, tap)


async def _show_run_again(cup: OpenCup, tap: Reply) -> None:
    messages = cup.runs[tap.user_id]
    if messages and messages.message_id and now() > messages.opened_at + REPEAT_WITHIN_S:
        await _open_board(cup, messages, tap)
    else:  # a double tap, and the board has only just been sent
        await tap.acknowledge()


async def _open_board(cup: OpenCup, messages: EventMessages, tap: Reply) -> None:
    """Show the person's board of a race that is on. A card that they tapped becomes that board."""
    await cup.cards.hand_over(tap)
    messages.open_own_board(tap, in_place=True)


async def _call_entrants(context: Context, cup: OpenCup, tap: Reply) -> None:
    """Mention the entrants of a cup that has started after a long wait.

    The call follows up on the tap, and so needs no permission.
    """
    if cup.cup.called_at and not tap.forced_private and await claim_call(context.database, cup.header.id):
        await tap.acknowledge()
        others = [user_id for user_id in cup.cup.entrants if user_id != tap.user_id]
        for call in call_frames(cup.header.id, others):
            await tap.for_another_message().post(call)
