"""`/cup`, and its buttons."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from discord import app_commands

from bot.core.answering import answering
from bot.core.buttons import STALE_BUTTON
from bot.core.choices import DIFFICULTY_CHOICES, MODE_CHOICES
from bot.core.context import Context
from bot.errors import Refusal
from bot.features.cup.card_state import Step, card_of
from bot.features.cup.cards import Holder, stored_card
from bot.features.cup.open_cup import OpenCup
from bot.features.cup.rights import Asker
from bot.features.cup.scheduler import CupNights
from bot.features.cup.screens.buttons import CUP_ROUTE, CupAction, parse_cup_button
from bot.features.cup.screens.card import confirm_cancel_frame, current_card_frame, other_cup_note
from bot.features.cup.screens.public import call_frames, deleted_frame
from bot.features.cup.service import Cups
from bot.language import later, say
from bot.models.cups import CupState
from bot.racing.screens.unseen import why_unseen
from bot.repeats import REPEAT_WITHIN_S
from bot.storage.schedules import claim_call
from bot.tasks import now, unix_now
from bot.transport.reply import Reply
from bot.views.frame import Drawing, Frame
from game.cup import DEFAULT_ROUNDS, MAX_ROUNDS, CupPhase
from game.modes import RaceSettings

CHANGES = {
    CupAction.JOIN: OpenCup.join,
    CupAction.LEAVE: OpenCup.leave,
    CupAction.START: OpenCup.start,
    CupAction.CHECK_IN: OpenCup.check_in,
    CupAction.CONFIRM_CANCEL: OpenCup.cancel,
}
ANSWERED_PRIVATELY = CupAction.JOIN, CupAction.CARD, CupAction.ARRIVE, CupAction.CANCEL
"""A double tap on one of these would bring two messages."""

Options = tuple[int | None, str | None, str | None]
"""The rounds, mode and difficulty that were typed."""
NO_OPTIONS = None, None, None


def register(context: Context, cups: Cups, nights: CupNights) -> None:
    @app_commands.command(
        description=later("Hold a cup for up to 200 people: qualifying rounds, then a final")
    )
    @app_commands.describe(
        rounds=later("Qualifying rounds (default: 3)"),
        mode=later("What to race through (default: maze, or a server's choice)"),
        difficulty=later("How good the agent in the final is (default: medium, or a server's choice)"),
    )
    @app_commands.choices(mode=MODE_CHOICES, difficulty=DIFFICULTY_CHOICES)
    @answering
    async def cup(
        reply: Reply,
        rounds: app_commands.Range[int, 1, MAX_ROUNDS] | None = None,
        mode: str | None = None,
        difficulty: str | None = None,
    ) -> None:
        asked = rounds, mode, difficulty
        if reply.forced_private:
            await _show_card_only(cups, reply, asked)
            return
        defaults = context.defaults.of(reply.location.id)
        settings = RaceSettings(mode or defaults.mode, difficulty or defaults.fixed_difficulty)
        await reply.defer_if_slow(nights.open_if_due(reply.channel))
        opening = cups.open(reply.channel, _asker(reply), settings, rounds or DEFAULT_ROUNDS)
        found = await reply.defer_if_slow(opening)
        if not isinstance(found, OpenCup):
            raise Refusal(say("This channel's cup has just ended. Type `/cup` again for a new one."))
        found.saw(_asker(reply))
        if found.message.shows_final:  # a move would spoil it for the finalists
            found.message.check_it_is_there()
            await _post_card(found, reply, asked)
            return
        await found.message.move(reply)
        if reply.forced_private:
            await _take_back(found, reply, asked)
        elif reply.message_id and (found.header.id == reply.id or _is_another(found, asked)):
            await _post_card(found, reply.for_another_message(), asked)

    context.commands.add(cup, help_line=later("`/cup` A game night for up to 200"), closed_by_ban=True)
    context.buttons.add(CUP_ROUTE, partial(_on_button, context, cups), closed_by_ban=True)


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
        await _on_press(context, cups, tap, cup_id, action)


async def _show_card_only(cups: Cups, reply: Reply, asked: Options) -> None:
    """Whoever cannot post a cup's public message can still play in a cup that someone else holds."""
    cup = await reply.defer_if_slow(cups.in_channel(reply.channel))
    if cup is None:
        raise Refusal(_why_no_cup())
    await _post_card(cup, reply, asked)


async def _take_back(cup: OpenCup, hidden: Reply, asked: Options) -> None:
    """To the same end, when only Discord's response has shown that they cannot."""
    if cup.header.id == hidden.id and cup.state.message_id is None:
        await hidden.rewrite(lambda: Frame(_why_no_cup()))
        await cup.discard()
    else:
        await _give_card(cup, hidden, hidden.rewrite, asked)


def _why_no_cup() -> str:
    return "\n".join([say("A cup needs at least two people."), why_unseen()])


async def _on_press(context: Context, cups: Cups, tap: Reply, cup_id: int, action: CupAction) -> None:
    found = await tap.defer_if_slow(cups.find(tap.channel, cup_id))
    if found is None:
        await tap.replace(deleted_frame)
    elif isinstance(found, OpenCup):
        await _act(context, cups, found, tap, action)
    else:
        await _show_ended(context, cups, CupState(found), tap, action)


async def _act(context: Context, cups: Cups, cup: OpenCup, tap: Reply, action: CupAction) -> None:
    cup.saw(asker := _asker(tap))
    if change := CHANGES.get(action):
        await tap.defer_if_slow(change(cup, asker))
    if action is CupAction.PLAY:
        await _play(cups, cup, tap)
    elif action is CupAction.ARRIVE:
        await _post_card(cup, tap)
        await cup.message.keep_public(tap)
    elif action is CupAction.CANCEL:
        if bar := cup.bar_to_cancelling(asker):
            raise bar
        reply = await cup.message.private_reply(tap)
        await reply.post(partial(confirm_cancel_frame, cup.header.id), private=True)
    elif tap.message_is_private or action in ANSWERED_PRIVATELY:  # the public message may be limited
        await _show_card(cup, tap)
    else:
        await cup.message.answer(tap)
    if action is CupAction.START:
        await _call_entrants(context, cup, tap)


async def _call_entrants(context: Context, cup: OpenCup, tap: Reply) -> None:
    """After a long wait. It follows up on the tap, and so needs no permission."""
    if cup.cup.called_at and not tap.forced_private and await claim_call(context.database, cup.header.id):
        await tap.acknowledge()
        for call in call_frames(cup.header.id, [one for one in cup.cup.entrants if one != tap.user_id]):
            await tap.for_another_message().post(call)


async def _show_ended(context: Context, cups: Cups, state: CupState, tap: Reply, action: CupAction) -> None:
    podiums = cups.podiums
    has_podium = state.record.cup.phase is CupPhase.WON
    if tap.message_is_private:
        context.idle_messages.release(tap.tapped_message_id)
        await _give_last_card(context, state, tap, tap.replace)
    elif action is CupAction.ARRIVE:
        await _give_last_card(context, state, tap, partial(tap.post, private=True))
    elif action is CupAction.CARD and has_podium:
        if await podiums.is_outdated(tap, state):  # a private answer could not edit it
            await podiums.answer(tap, state)
        reply = tap.for_another_message()
        await _give_last_card(context, state, reply, partial(reply.post, private=True))
    elif has_podium and not tap.button_is_showing:
        await tap.acknowledge()  # a redrawing would take the replay off the podium
    else:
        await podiums.answer(tap, state)


async def _give_last_card(
    context: Context, state: CupState, reply: Reply, deliver: Callable[[Drawing], Awaitable[bool]]
) -> None:
    card = partial(current_card_frame, state, reply.user_id, unix_now())
    if await deliver(card):
        draw = partial(stored_card, context.database, state.record.header, _asker(reply))
        context.idle_messages.keep_private(reply, draw, card)


async def _play(cups: Cups, cup: OpenCup, tap: Reply) -> None:
    if tap.user_id in cup.runs:
        messages = cup.runs[tap.user_id]
        if messages and messages.message_id and now() > messages.opened_at + REPEAT_WITHIN_S:
            messages.open_own_board(tap)
        else:  # a double tap, and the board has only just been sent
            await tap.acknowledge()
    elif card_of(cup.state, tap.user_id, unix_now()).turn.step is Step.PLAY_FINAL:
        cup.cards.drop(tap)
        cup.messages.open_own_board(tap)
    elif not (cup.cup.may_play(tap.user_id, unix_now()) and await cups.runs.start(cup, tap, _asker(tap))):
        await _show_card(cup, tap)  # it says why there is no run


async def _show_card(cup: OpenCup, tap: Reply) -> None:
    if tap.message_is_private:
        await _give_card(cup, tap, tap.replace)
    else:
        await _post_card(cup, await cup.message.private_reply(tap))
    await cup.message.keep_public(tap)


async def _post_card(cup: OpenCup, reply: Reply, asked: Options = NO_OPTIONS) -> None:
    await _give_card(cup, reply, partial(reply.post, private=True), asked)


async def _give_card(
    cup: OpenCup, reply: Reply, deliver: Callable[[Drawing], Awaitable[bool]], asked: Options = NO_OPTIONS
) -> None:
    def draw() -> Frame:
        card = cup.cards.draw(holder, "")
        if _is_another(cup, asked):
            return replace(card, body=f"{other_cup_note(cup.state.record)}\n\n{card.body}")
        return card

    holder = Holder(_asker(reply))
    cup.cards.drop(reply)
    if await deliver(draw):
        cup.cards.keep(holder, reply)


def _is_another(cup: OpenCup, asked: Options) -> bool:
    held = cup.cup.rounds, cup.header.settings.mode, cup.header.settings.difficulty
    return any(wish not in (None, fact) for wish, fact in zip(asked, held, strict=True))


def _asker(reply: Reply) -> Asker:
    return Asker(reply.user_id, reply.user_name, reply.id, reply.is_moderator)


async def carry_on(context: Context, cups: Cups, tap: Reply, cup_id: int) -> None:
    """For a tap on a run or a final that the bot is no longer running."""
    await _on_press(context, cups, tap, cup_id, CupAction.SHOW)
