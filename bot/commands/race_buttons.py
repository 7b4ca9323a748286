"""Every button on a race's messages, and who may press it."""

from functools import partial

from bot.commands.context import STALE_BUTTON, Context
from bot.errors import Refusal
from bot.language import later, say
from bot.models.description import Entry
from bot.racing.session import Session
from bot.repeats import Repeats
from bot.storage.races import load_race
from bot.transport.reply import Reply
from bot.views.buttons import RACE_ROUTE, Command, RaceButtons
from bot.views.frame import Drawing
from bot.views.result import orphan_frame
from game.race import MAX_PEOPLE, RaceFull

RACE_IS_OVER = later("That race is over. Press Rematch for another.")


def register(context: Context) -> None:
    context.routes[RACE_ROUTE] = partial(_on_button, context, Repeats())


async def _on_button(context: Context, openings: Repeats, tap: Reply) -> None:
    try:
        buttons, action = RaceButtons.parse(tap.custom_id)
    except ValueError:
        raise Refusal(say(STALE_BUTTON)) from None
    session = context.arena.sessions.get(buttons.race_id)
    if action == Command.REMATCH:
        context.arena.open_race(tap, buttons.settings)
    elif session is None:
        if not tap.button_is_showing:
            raise Refusal(say(RACE_IS_OVER))
        await tap.replace_when_ready(_orphan(context, tap, buttons))
    elif action == Command.BOARD:
        _open_board(session, openings, tap)
    elif message := session.stage.message_of(tap):
        if not session.state.over:
            _obey(session, tap, action)
        session.answer(tap, message)
        session.stage.refresh_beside(message, tap.user_id)


def _obey(session: Session, tap: Reply, action: str) -> None:
    state = session.state
    is_host = tap.user_id == state.lobby.host_id
    match action:
        case Command.STOP:
            if not (is_host or tap.permissions.manage_messages):
                raise Refusal(say("Only the host, or a moderator with Manage Messages, can stop a race."))
            session.stop(tap.user_id)
        case Command.START:
            if not (is_host or session.start_asked):
                raise Refusal(say("Only the host can start early. The race starts by itself in a moment."))
            session.start()
        case Command.LEAVE:
            if not session.involves(tap.user_id):
                raise Refusal(say("You are not in this race."))
            session.leave(tap.user_id)
        case Command.JOIN:
            _seat(session, tap)
        case move if state.under_way:
            _seat(session, tap)
            session.move(state.race.people[tap.user_id], move)


def _seat(session: Session, tap: Reply) -> None:
    if session.state.description.entry is Entry.FIXED and not session.involves(tap.user_id):
        raise Refusal(say("You are not in this race."))
    try:
        session.join(tap.user_id, tap.user_name)
    except RaceFull:
        raise Refusal(
            say("This race is full: all {seats} seats are taken. Catch the rematch!", seats=MAX_PEOPLE)
        ) from None
    if tap.user_id not in session.state.lobby.names:
        raise Refusal(say("You left this race. Catch the rematch!"))


def _open_board(session: Session, openings: Repeats, tap: Reply) -> None:
    if session.state.over:
        raise Refusal(say(RACE_IS_OVER))
    _seat(session, tap)
    if openings.is_repeat((session.id, tap.user_id)):
        raise Refusal(say("Your board is open, just above this note."))
    session.stage.open_own_board(tap)
    session.stage.refresh()


async def _orphan(context: Context, tap: Reply, buttons: RaceButtons) -> Drawing:
    return partial(orphan_frame, buttons, await load_race(context.database, tap.place.id, buttons.race_id))
