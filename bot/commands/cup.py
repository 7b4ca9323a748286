"""`/cup`, and its buttons."""

from functools import partial

from discord import app_commands

from bot.commands.context import DIFFICULTY_CHOICES, MODE_CHOICES, STALE_BUTTON, Context, answering
from bot.cups.desk import CupDesk
from bot.errors import Refusal
from bot.language import later, say
from bot.models.cups import CupState
from bot.models.description import Entrant
from bot.racing.second_taps import DOUBLE_TAP_S
from bot.repeats import MASHING_S, Repeats
from bot.storage.cups import cancel_cup, check_in, join_cup, leave_cup
from bot.tasks import now, unix_now
from bot.transport.reply import Reply
from bot.views.cup import cup_frame
from bot.views.cup_buttons import CUP_ROUTE, CupAction, parse_cup_button
from bot.views.cup_card import card_frame, confirm_cancel_frame
from bot.views.frame import Drawing, Frame, nameless
from bot.views.own_board import moved_frame
from bot.views.unseen import why_unseen
from game.cup import DEFAULT_ROUNDS, MAX_ROUNDS, MIN_ENTRANTS, CupPhase
from game.modes import RaceSettings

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
        desk = await reply.patiently(context.cups.open(reply, settings, rounds))
        if not isinstance(desk, CupDesk):
            raise Refusal(say("This channel's cup has just ended. Type `/cup` again for a new one."))
        if desk.state.in_final and desk.stage.is_writable(0):  # a move would spoil it for the finalists
            desk.stage.main.resend()  # if its message has been deleted, this finds out
            await reply.post(_card(desk, reply), private=True)
        else:
            await desk.stage.move(reply)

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
    desk = await reply.patiently(context.cups.in_channel(reply))
    if desk is None:
        raise Refusal("\n".join([say("A cup needs at least two people."), why_unseen()]))
    await reply.post(_card(desk, reply), private=True)


async def _on_press(context: Context, tap: Reply, cup_id: int, action: CupAction) -> None:
    desk = await tap.patiently(context.cups.find(tap, cup_id))
    if desk is None:
        await tap.replace(nameless(lambda: Frame(say("This cup has been deleted."))))
    elif not isinstance(desk, CupDesk):
        await _show_ended(CupState(desk), tap, action)
    elif action is CupAction.PLAY:
        await _play(context, desk, tap)
    elif action is CupAction.CARD:
        await _show_card(desk, tap)
    elif action is CupAction.CANCEL:
        _require_organiser(desk, tap)
        reply = await desk.private_reply(tap)
        await reply.post(nameless(confirm_cancel_frame, cup_id), private=True)
    else:
        await tap.patiently(_change(context, desk, tap, action))
        if action is CupAction.JOIN:  # the public message may be limited, and names only the newest
            await _show_card(desk, tap)
        else:
            await _show_change(desk, tap)
        if action is CupAction.CHECK_IN:
            desk.allow_final(tap)


async def _show_ended(state: CupState, tap: Reply, action: CupAction) -> None:
    card = partial(card_frame, state, tap.user_id, False, unix_now())
    if tap.message_is_private:
        await tap.replace(card)
    elif action is CupAction.CARD and state.record.cup.phase is CupPhase.WON:
        await tap.post(card, private=True)
    else:
        await tap.replace(partial(cup_frame, state))


async def _play(context: Context, desk: CupDesk, tap: Reply) -> None:
    if tap.user_id in desk.runs:
        stage = desk.runs[tap.user_id]
        if stage and stage.message_id and now() > stage.opened_at + MASHING_S:
            stage.open_own_board(tap)
        else:  # a double tap, and the board has only just been sent
            await tap.acknowledge()
    elif not (desk.cup.may_play(tap.user_id, unix_now()) and await context.cups.runs.start(desk, tap)):
        await _show_card(desk, tap)  # it says why there is no run


async def _change(context: Context, desk: CupDesk, tap: Reply, action: CupAction) -> None:
    database, header, cup = context.database, desk.state.record.header, desk.cup
    match action:
        case CupAction.JOIN:
            await join_cup(database, header, Entrant(tap.user_id, tap.user_name), tap.id)
        case CupAction.LEAVE:
            await leave_cup(database, header.id, tap.user_id)
        case CupAction.START if cup.phase is CupPhase.LOBBY:
            _require_organiser(desk, tap)
            if len(cup.entrants) < MIN_ENTRANTS:
                raise Refusal(say("A cup needs at least two people."))
            await desk.move_on(cup.started(unix_now()))
        case CupAction.CHECK_IN if not desk.state.in_final:
            if not cup.may_check_in(tap.user_id):
                raise Refusal(
                    say("The final is for those who have played a round, once the last one is done.")
                )
            await check_in(database, header.id, tap.user_id)
        case CupAction.CONFIRM_CANCEL:
            _require_organiser(desk, tap)
            await cancel_cup(database, header.id)
    await desk.reread()


async def _show_change(desk: CupDesk, tap: Reply) -> None:
    if tap.message_is_private:
        await _show_card(desk, tap)
    elif not desk.stage.is_on_main(tap):
        await tap.replace(nameless(moved_frame))
        await desk.keep_public(tap)
    elif desk.state.paused:  # the desk has closed meanwhile
        await tap.replace(partial(cup_frame, desk.state))
    else:
        desk.stage.main.answer(tap)


async def _show_card(desk: CupDesk, tap: Reply) -> None:
    card = _card(desk, tap)
    if tap.message_is_private:
        await tap.replace(card)
    else:
        reply = await desk.private_reply(tap)
        await reply.post(card, private=True)
    await desk.keep_public(tap)


def _card(desk: CupDesk, reply: Reply) -> Drawing:
    return partial(card_frame, desk.snapshot(), reply.user_id, _is_organiser(desk, reply), unix_now())


def _is_organiser(desk: CupDesk, reply: Reply) -> bool:
    host_id = desk.state.record.host_id
    if not reply.place.is_server:  # a chat has no moderator to take over from a host who deleted their data
        return host_id in (reply.user_id, None)
    is_moderator = reply.permissions.manage_messages or reply.permissions.manage_guild
    return is_moderator or reply.user_id == host_id


def _require_organiser(desk: CupDesk, tap: Reply) -> None:
    if _is_organiser(desk, tap):
        return
    if tap.place.is_server:
        raise Refusal(say("Only the cup's host, or a moderator with Manage Messages, can do that."))
    raise Refusal(say("Only the cup's host can do that."))


async def carry_on(context: Context, tap: Reply, cup_id: int) -> None:
    """For a tap on a run or a final that the bot is no longer running."""
    await _on_press(context, tap, cup_id, CupAction.SHOW)
