"""What a tap does to a race, and who may do it."""

from bot.errors import Refusal
from bot.language import say
from bot.models.description import Entrant
from bot.models.player import Player
from bot.models.state import RaceState
from bot.racing.session import Session
from bot.transport.reply import Reply
from bot.views.buttons import COSTLY, Command
from bot.views.words import relative_time
from game.race import MAX_PEOPLE, RaceFull


def apply_tap(session: Session, tap: Reply, entrant: Entrant, action: str) -> None:
    """Do what a button asks, or ask for a second tap if it is costly. Raises Refusal."""
    state = session.state
    if state.over:
        return
    _check_rights(session, tap, action)
    player = state.lobby.player(tap.user_id)
    if not _is_costly(state, player, action):
        player.question = None
    elif not session.second_taps.confirms(player, action):
        return
    _carry_out(session, player, entrant, action)


def join_race(session: Session, entrant: Entrant) -> None:
    """Seat someone who is not in the race yet. Raises Refusal."""
    state = session.state
    if entrant.user_id in state.lobby.players:
        return
    if not (state.event.format.is_open or state.involves(entrant.user_id)):
        raise Refusal(say("You are not in this race."))
    try:
        session.gathering.join(entrant)
    except RaceFull:
        raise Refusal(
            say("This race is full: all {seats} seats are taken. Catch the rematch!", seats=MAX_PEOPLE)
        ) from None
    if entrant.user_id not in state.lobby.players:
        raise Refusal(say("You left this race. Catch the rematch!"))


def _carry_out(session: Session, player: Player, entrant: Entrant, action: str) -> None:
    match action:
        case Command.STOP:
            session.stop(player)
        case Command.LEAVE:
            session.leave(player)
        case Command.START:
            session.gathering.start()
        case Command.HANDICAP_ON | Command.HANDICAP_OFF:
            session.gathering.set_handicap(action == Command.HANDICAP_ON)
        case Command.JOIN:
            join_race(session, entrant)
        case Command.LOOK:
            pass
        case Command.SHIFT if session.state.under_way:
            player.is_shifted = not player.is_shifted
        case move if session.state.under_way:
            join_race(session, entrant)
            session.move(player, move)


def _is_costly(state: RaceState, player: Player, action: str) -> bool:
    return action in COSTLY or (state.under_way and state.match.is_costly(player, action))


def _check_rights(session: Session, tap: Reply, action: str) -> None:
    state = session.state
    is_host = tap.user_id == state.lobby.host_id and state.event.format.is_open
    match action:
        case Command.STOP if not (is_host or tap.permissions.manage_messages):
            raise Refusal(_who_can_stop(state))
        case Command.STOP if _would_cut_others_short(state, tap.user_id):
            raise Refusal(
                say(
                    "Others are still racing, and stopping would take their results. Time is up {when}.",
                    when=relative_time(state.ends_at),
                )
            )
        case Command.LEAVE if tap.user_id not in state.lobby.players:
            raise Refusal(say("You are not in this race."))
        case Command.START if not (is_host or session.gathering.start_asked):
            raise Refusal(say("Only the host can start early. The race starts by itself in a moment."))
        case Command.HANDICAP_ON | Command.HANDICAP_OFF if not is_host:
            raise Refusal(say("Only the host can switch the handicap."))
        case Command.HANDICAP_ON | Command.HANDICAP_OFF if session.gathering.start_asked:
            raise Refusal(say("Too late to switch the handicap."))


def _would_cut_others_short(state: RaceState, user_id: int) -> bool:
    """Tell whether this racer's Stop would end a run that somebody else has begun.

    In a series, someone who is home must also wait for those yet to set off, who have points at stake.
    """
    if not (state.under_way and user_id in state.lobby.players):
        return False
    stopper = state.match.people[user_id]
    others = [one for one in state.match.people.values() if one.racing and one is not stopper]
    if state.event.rounds > 1 and not stopper.racing:
        return bool(others)
    return any(one.has_moved for one in others)


def _who_can_stop(state: RaceState) -> str:
    if state.description.location.is_server:
        return say("Only the host, or a moderator with Manage Messages, can stop a race.")
    if how_to_stop := state.event.format.how_to_stop:
        return how_to_stop()
    return say("Only the host can stop a race.")
