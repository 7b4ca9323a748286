"""`/cup`, and its buttons."""

from functools import partial

from discord import app_commands

from bot.commands.context import DIFFICULTY_CHOICES, MODE_CHOICES, STALE_BUTTON, Context, answering
from bot.errors import Refusal
from bot.events.cup.open_cup import OpenCup
from bot.events.cup.rights import Asker
from bot.language import later, say
from bot.models.cups import CupState
from bot.racing.second_taps import DOUBLE_TAP_S
from bot.repeats import MASHING_S, Repeats
from bot.tasks import now, unix_now
from bot.transport.reply import Reply
from bot.views.cup import cup_frame, deleted_frame
from bot.views.cup_buttons import CUP_ROUTE, CupAction, parse_cup_button
from bot.views.cup_card import card_frame, confirm_cancel_frame
from bot.views.frame import Drawing, Frame, nameless
from bot.views.unseen import why_unseen
from game.cup import DEFAULT_ROUNDS, MAX_ROUNDS, CupPhase
from game.modes import RaceSettings

CHANGES = {
    CupAction.JOIN: OpenCup.join,
    CupAction.LEAVE: OpenCup.leave,
    CupAction.START: OpenCup.start,
    CupAction.CHECK_IN: OpenCup.check_in,
    CupAction.CONFIRM_CANCEL: OpenCup.cancel,
}
ANSWERED_PRIVATELY = CupAction.JOIN, CupAction.CARD, CupAction.CANCEL
"""A double tap on one of these would bring two messages. Play looks after itself."""


def register(context: Context) -> None:
    @context.tree.command(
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
        rounds: app_commands.Range[int, 1, MAX_ROUNDS] = DEFAULT_ROUNDS,
        mode: str | None = None,
        difficulty: str | None = None,
    ) -> None:
        if reply.forced_private:
            await _show_card_only(context, reply)
            return
        defaults = context.community.defaults.of(reply.place.id)
        settings = RaceSettings(mode or defaults.mode, difficulty or defaults.fixed_difficulty)
        found = await reply.patiently(context.cups.open(reply.channel, _asker(reply), settings, rounds))
        if not isinstance(found, OpenCup):
            raise Refusal(say("This channel's cup has just ended. Type `/cup` again for a new one."))
        found.saw(_asker(reply))
        if found.message.shows_final:  # a move would spoil it for the finalists
            found.message.check_it_is_there()
            await reply.post(_card(found, reply), private=True)
        else:
            await found.message.move(reply)
            if reply.forced_private:
                await _take_back(found, reply)

    context.routes[CUP_ROUTE] = partial(_on_button, context, Repeats(within=DOUBLE_TAP_S))


async def _on_button(context: Context, double_taps: Repeats, tap: Reply) -> None:
    try:
        cup_id, action = parse_cup_button(tap.custom_id)
    except ValueError:
        raise Refusal(say(STALE_BUTTON)) from None
    if (
        not tap.message_is_private
        and action in ANSWERED_PRIVATELY
        and double_taps.is_repeat((tap.tapped_message_id, tap.user_id, action))
    ):
        await tap.acknowledge()
    else:
        await _on_press(context, tap, cup_id, action)


async def _show_card_only(context: Context, reply: Reply) -> None:
    """Whoever cannot post a cup's public message can still play in a cup that someone else holds."""
    cup = await reply.patiently(context.cups.in_channel(reply.channel))
    if cup is None:
        raise Refusal(_why_no_cup())
    await reply.post(_card(cup, reply), private=True)


async def _take_back(cup: OpenCup, hidden: Reply) -> None:
    """To the same end, when only Discord's response has shown that they cannot."""
    if cup.header.id == hidden.id and cup.state.message_id is None:
        await hidden.rewrite(nameless(lambda: Frame(_why_no_cup())))
        await cup.discard()
    else:
        await hidden.rewrite(_card(cup, hidden))


def _why_no_cup() -> str:
    return "\n".join([say("A cup needs at least two people."), why_unseen()])


async def _on_press(context: Context, tap: Reply, cup_id: int, action: CupAction) -> None:
    found = await tap.patiently(context.cups.find(tap.channel, cup_id))
    if found is None:
        await tap.replace(nameless(deleted_frame))
    elif isinstance(found, OpenCup):
        await _act(context, found, tap, action)
    else:
        await _show_ended(CupState(found), tap, action)


async def _act(context: Context, cup: OpenCup, tap: Reply, action: CupAction) -> None:
    cup.saw(asker := _asker(tap))
    if change := CHANGES.get(action):
        await tap.patiently(change(cup, asker))
    if action is CupAction.PLAY:
        await _play(context, cup, tap)
    elif action is CupAction.CANCEL:
        if bar := cup.bar_to_cancelling(asker):
            raise bar
        reply = await cup.message.private_reply(tap)
        await reply.post(nameless(confirm_cancel_frame, cup.header.id), private=True)
    elif tap.message_is_private or action in ANSWERED_PRIVATELY:  # the public message may be limited
        await _show_card(cup, tap)
    else:
        await cup.message.answer(tap)


async def _show_ended(state: CupState, tap: Reply, action: CupAction) -> None:
    card = partial(card_frame, state, tap.user_id, False, unix_now())
    if tap.message_is_private:
        await tap.replace(card)
    elif action is CupAction.CARD and state.record.cup.phase is CupPhase.WON:
        await tap.post(card, private=True)
    elif state.record.cup.phase is CupPhase.WON and not tap.button_is_showing:
        await tap.acknowledge()  # a redrawing would take the replay off the podium
    else:
        await tap.replace(partial(cup_frame, state))


async def _play(context: Context, cup: OpenCup, tap: Reply) -> None:
    if tap.user_id in cup.runs:
        stage = cup.runs[tap.user_id]
        if stage and stage.message_id and now() > stage.opened_at + MASHING_S:
            stage.open_own_board(tap)
        else:  # a double tap, and the board has only just been sent
            await tap.acknowledge()
    elif not (cup.cup.may_play(tap.user_id, unix_now()) and await context.cups.runs.start(cup, tap)):
        await _show_card(cup, tap)  # it says why there is no run


async def _show_card(cup: OpenCup, tap: Reply) -> None:
    card = _card(cup, tap)
    if tap.message_is_private:
        await tap.replace(card)
    else:
        reply = await cup.message.private_reply(tap)
        await reply.post(card, private=True)
    await cup.message.keep_public(tap)


def _card(cup: OpenCup, reply: Reply) -> Drawing:
    may_cancel = cup.bar_to_cancelling(_asker(reply)) is None
    return partial(card_frame, cup.snapshot(), reply.user_id, may_cancel, unix_now())


def _asker(reply: Reply) -> Asker:
    moderates = reply.permissions.manage_messages or reply.permissions.manage_guild
    return Asker(reply.user_id, reply.user_name, reply.id, moderates and reply.place.is_server)


async def carry_on(context: Context, tap: Reply, cup_id: int) -> None:
    """For a tap on a run or a final that the bot is no longer running."""
    await _on_press(context, tap, cup_id, CupAction.SHOW)
