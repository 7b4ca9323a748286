"""Every button on a race's messages, and who may press it."""

from functools import partial

from bot.commands.context import STALE_BUTTON, Context
from bot.commands.cup import carry_on
from bot.errors import Refusal
from bot.events.chain import as_rematch
from bot.language import later, say
from bot.models.description import Entrant
from bot.models.event import CupRace, Series
from bot.racing.session import Session
from bot.repeats import Repeats
from bot.storage.races import load_event, load_race
from bot.transport.reply import Reply
from bot.views.buttons import RACE_ROUTE, Command, RaceButtons
from bot.views.frame import Drawing, nameless
from bot.views.lobby import rules_frame
from bot.views.modes import LOOKS
from bot.views.orphan import orphan_frame, orphan_series_frame
from bot.views.words import relative_time
from game.race import MAX_PEOPLE, RaceFull

RACE_IS_OVER = later("That race is over. Press {button} for another.")
COSTLY = Command.LEAVE, Command.STOP
OUTLAST_A_ROUND = Command.JOIN, Command.BOARD, *COSTLY
"""Between rounds, a screen that is behind still bears the last round's id."""


def register(context: Context) -> None:
    context.routes[RACE_ROUTE] = partial(_on_button, context, Repeats())


async def _on_button(context: Context, openings: Repeats, tap: Reply) -> None:
    try:
        buttons, action = RaceButtons.parse(tap.custom_id)
    except ValueError:
        raise Refusal(say(STALE_BUTTON)) from None
    session = context.arena.sessions.get(buttons.race_id)
    if (session is None or action == Command.REMATCH) and isinstance(buttons.event, CupRace):
        await carry_on(context, tap, buttons.series_id)
    elif action == Command.REMATCH:
        await _rematch(context, openings, tap, buttons)
    elif action == Command.RULES:
        await tap.post(nameless(rules_frame, buttons), private=True)
    elif session is None:
        if not tap.button_is_showing:
            raise Refusal(say(RACE_IS_OVER, button=say("Rematch")))
        await tap.replace_when_ready(_orphan(context, tap, buttons))
    else:
        await _in_race(context, openings, session, tap, action)


async def _in_race(context: Context, openings: Repeats, session: Session, tap: Reply, action: str) -> None:
    if action in OUTLAST_A_ROUND:
        session = context.arena.latest_round(session)
        if session.state.staying:  # the next round's lobby is about to open
            session = await tap.patiently(context.arena.next_round(session))
    session.rename(tap.user_id, tap.user_name)
    entrant = Entrant(tap.user_id, tap.user_name, entered_by=tap.id)
    if not (session.state.over or session.involves(tap.user_id)):
        entrant = await context.arena.venue.entrant(tap)
    if action == Command.BOARD:
        _open_board(session, openings, tap, entrant)
    elif message := session.stage.message_of(tap):
        if not session.state.over:
            _obey(session, tap, entrant, action)
        session.answer(tap, message)
        session.stage.refresh_beside(message, tap.user_id)


def _obey(session: Session, tap: Reply, entrant: Entrant, action: str) -> None:
    _check_rights(session, tap, action)
    if action not in COSTLY:
        session.second_taps.withdraw(tap.user_id)
    elif not session.second_taps.confirms(tap.user_id, tap.user_name, action):
        return
    match action:
        case Command.STOP:
            session.stop(tap.user_id)
        case Command.LEAVE:
            session.leave(tap.user_id)
        case Command.START:
            session.start()
        case Command.HANDICAP_ON | Command.HANDICAP_OFF:
            session.set_handicap(action == Command.HANDICAP_ON)
        case Command.JOIN:
            _seat(session, entrant)
        case move if session.state.under_way:
            _seat(session, entrant)
            session.move(session.state.race.people[tap.user_id], move)


def _check_rights(session: Session, tap: Reply, action: str) -> None:
    is_host = tap.user_id == session.state.lobby.host_id and session.state.event.entry.is_open
    match action:
        case Command.STOP if not (is_host or tap.permissions.manage_messages):
            raise Refusal(_who_can_stop(session))
        case Command.STOP if _has_finished_round_of_series(session, tap.user_id):
            # Stopping would keep their own result, and cost the others their points and the rounds to come.
            raise Refusal(
                say(
                    "You have finished, so you can stop the series only after this round. Time is up {when}.",
                    when=relative_time(session.state.ends_at),
                )
            )
        case Command.LEAVE if tap.user_id not in session.state.lobby.names:
            raise Refusal(say("You are not in this race."))
        case Command.START if not (is_host or session.start_asked):
            raise Refusal(say("Only the host can start early. The race starts by itself in a moment."))
        case Command.HANDICAP_ON | Command.HANDICAP_OFF if not is_host:
            raise Refusal(say("Only the host can switch the handicap."))


def _has_finished_round_of_series(session: Session, user_id: int) -> bool:
    state = session.state
    if not (state.under_way and state.event.rounds > 1):
        return False
    return any(racer.user_id == user_id for racer in state.race.finishers)


def _who_can_stop(session: Session) -> str:
    if session.state.description.place.is_server:
        return say("Only the host, or a moderator with Manage Messages, can stop a race.")
    if isinstance(session.state.event, CupRace):
        return say(
            "Only the cup's host can end it, with `/cup` and then {button}.", button=say("Cancel the cup")
        )
    return say("Only the host can stop a race.")


def _seat(session: Session, entrant: Entrant) -> None:
    if entrant.user_id in session.state.lobby.names:
        return
    if not (session.state.event.entry.is_open or session.involves(entrant.user_id)):
        raise Refusal(say("You are not in this race."))
    try:
        session.join(entrant)
    except RaceFull:
        raise Refusal(
            say("This race is full: all {seats} seats are taken. Catch the rematch!", seats=MAX_PEOPLE)
        ) from None
    if entrant.user_id not in session.state.lobby.names:
        raise Refusal(say("You left this race. Catch the rematch!"))


def _open_board(session: Session, openings: Repeats, tap: Reply, entrant: Entrant) -> None:
    if session.state.over:
        raise Refusal(say(RACE_IS_OVER, button=say("Rematch")))
    _seat(session, entrant)
    if openings.is_repeat((session.id, tap.user_id)):
        raise Refusal(say("Your board is open, just above this note."))
    session.stage.open_own_board(tap)
    session.stage.refresh()


async def _rematch(context: Context, openings: Repeats, tap: Reply, buttons: RaceButtons) -> None:
    """Whoever was on a private board gets one again."""
    description = await context.races.describe(tap, buttons.settings, buttons.rounds)
    description = await as_rematch(context.database, description, buttons.race_id)
    lobby = context.arena.lobby_in(tap.channel_id)
    if lobby is None:
        stage = context.races.open(tap, description)
        if not stage.solo and (LOOKS[buttons.settings.mode].private_boards or tap.message_is_private):
            openings.is_repeat((description.id, tap.user_id))
            stage.open_own_board(tap)
        return
    _seat(lobby, description.entrants[0])
    lobby.stage.refresh()
    wants_board = LOOKS[lobby.settings.mode].private_boards or tap.message_is_private
    if wants_board and not openings.is_repeat((lobby.id, tap.user_id)):
        lobby.stage.open_own_board(tap)
    else:
        await tap.acknowledge()


async def _orphan(context: Context, tap: Reply, buttons: RaceButtons) -> Drawing:
    if isinstance(buttons.event, Series):
        rounds = await load_event(context.database, tap.place.id, buttons.series_id)
        return partial(orphan_series_frame, buttons, rounds)
    return partial(orphan_frame, buttons, await load_race(context.database, tap.place.id, buttons.race_id))
