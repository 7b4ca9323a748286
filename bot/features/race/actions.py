"""What a tap does to a race, and who may do it."""

from bot.errors import Refusal
from bot.language import say
from bot.models.description import Entrant
from bot.models.state import RaceState
from bot.racing.session import Session
from bot.transport.reply import Reply
from bot.views.buttons import COSTLY, Command
from bot.views.words import relative_time
from game.modes import MODES
from game.race import MAX_PEOPLE, RaceFull


def obey(session: Session, tap: Reply, entrant: Entrant, action: str) -> None:
    if session.state.over:
        return
    _check_rights(session, tap, action)
    if not _is_costly(session, tap.user_id, action):
        session.second_taps.withdraw(tap.user_id)
    elif not session.second_taps.confirms(tap.user_id, tap.user_name, action):
        return
    _carry_out(session, entrant, action)


def _carry_out(session: Session, entrant: Entrant, action: str) -> None:
    user_id = entrant.user_id
    match action:
        case Command.STOP:
            session.stop(user_id)
        case Command.LEAVE:
            session.leave(user_id)
        case Command.START:
            session.start()
        case Command.HANDICAP_ON | Command.HANDICAP_OFF:
            session.set_handicap(action == Command.HANDICAP_ON)
        case Command.JOIN:
            seat(session, entrant)
        case Command.LOOK:
            pass
        case Command.SHIFT if session.state.under_way:
            session.shift(user_id)
        case move if session.state.under_way:
            seat(session, entrant)
            session.move(session.state.race.people[user_id], move)


def _is_costly(session: Session, user_id: int, action: str) -> bool:
    racer = session.state.race.people.get(user_id) if session.state.under_way else None
    return action in COSTLY or bool(racer and MODES[session.settings.mode].taps_for(racer.run, action) > 1)


def _check_rights(session: Session, tap: Reply, action: str) -> None:
    is_host = tap.user_id == session.state.lobby.host_id and session.state.event.format.is_open
    match action:
        case Command.STOP if not (is_host or tap.permissions.manage_messages):
            raise Refusal(_who_can_stop(session))
        case Command.STOP if _would_cut_others_short(session.state, tap.user_id):
            raise Refusal(
                say(
                    "Others are still racing, and stopping would take their results. Time is up {when}.",
                    when=relative_time(session.state.ends_at),
                )
            )
        case Command.LEAVE if tap.user_id not in session.state.lobby.names:
            raise Refusal(say("You are not in this race."))
        case Command.START if not (is_host or session.start_asked):
            raise Refusal(say("Only the host can start early. The race starts by itself in a moment."))
        case Command.HANDICAP_ON | Command.HANDICAP_OFF if not is_host:
            raise Refusal(say("Only the host can switch the handicap."))


def _would_cut_others_short(state: RaceState, user_id: int) -> bool:
    """Whether this racer's Stop would end a run that somebody else has begun.

    In a series, someone who is home must also wait for those yet to set off, who have points at stake.
    """
    if not (state.under_way and user_id in state.lobby.names):
        return False
    stopper = state.race.people[user_id]
    others = [one for one in state.race.people.values() if one.racing and one is not stopper]
    if state.event.rounds > 1 and not stopper.racing:
        return bool(others)
    return any(one.inputs for one in others)


def _who_can_stop(session: Session) -> str:
    if session.state.description.location.is_server:
        return say("Only the host, or a moderator with Manage Messages, can stop a race.")
    if how_to_stop := session.state.event.format.how_to_stop:
        return how_to_stop()
    return say("Only the host can stop a race.")


def seat(session: Session, entrant: Entrant) -> None:
    if entrant.user_id in session.state.lobby.names:
        return
    if not (session.state.event.format.is_open or session.involves(entrant.user_id)):
        raise Refusal(say("You are not in this race."))
    try:
        session.join(entrant)
    except RaceFull:
        raise Refusal(
            say("This race is full: all {seats} seats are taken. Catch the rematch!", seats=MAX_PEOPLE)
        ) from None
    if entrant.user_id not in session.state.lobby.names:
        raise Refusal(say("You left this race. Catch the rematch!"))
