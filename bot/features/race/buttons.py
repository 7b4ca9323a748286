"""Every button on a race's messages, and how each is answered."""

from functools import partial

from bot.core.buttons import STALE_BUTTON
from bot.core.context import Context
from bot.errors import Refusal
from bot.features.race.actions import apply_tap, join_race
from bot.features.race.interrupted_screens import interrupted_frame, interrupted_series_frame
from bot.features.race.rematch import as_rematch
from bot.features.race.rules_screens import how_to_join, menu_frame, over_frame, rules_frame
from bot.features.race.service import Races, wants_own_board
from bot.language import later, say
from bot.models.description import Entrant
from bot.models.race_format import RaceFormat
from bot.models.state import Phase
from bot.modes.registry import has_private_boards
from bot.racing.race_setup import SEAT_WITHIN_S
from bot.racing.session import Session
from bot.repeats import Repeats
from bot.storage.ladder import level_changes
from bot.storage.races import load_event, load_race
from bot.storage.ratings import rating_changes
from bot.transport.live_message import LiveMessage
from bot.transport.reply import Reply
from bot.views.buttons import COSTLY, IN_MENU, RACE_ROUTE, Command, RaceButtons
from bot.views.frame import Drawing

RACE_IS_OVER = later("That race is over. Press {button} for another.")
OUTLAST_A_ROUND = Command.JOIN, Command.BOARD, Command.LOOK, *COSTLY
"""Between rounds, a screen that is behind still bears the last round's id."""


def register(context: Context, races: Races) -> None:
    """Answer the buttons on every race's messages."""
    context.buttons.add(RACE_ROUTE, partial(_on_button, context, races, Repeats()), closed_by_ban=True)


async def _on_button(context: Context, races: Races, openings: Repeats, tap: Reply) -> None:
    try:
        buttons, action = RaceButtons.parse(tap.custom_id)
    except ValueError:
        raise Refusal(say(STALE_BUTTON)) from None
    race_format = context.arena.formats.of(buttons.settings.kind)
    if race_format is None:
        raise Refusal(say(STALE_BUTTON))
    take_over = context.arena.formats.take_over_of(buttons.settings.kind)
    session = context.arena.sessions.get(buttons.race_id)
    if action in (Command.MORE, Command.RULES) and context.buttons.is_double_tap(tap):
        await tap.acknowledge()
    elif take_over and (session is None or action == Command.REMATCH):
        await take_over(tap, buttons.event_id)
    elif action == Command.REMATCH:
        await _rematch(context, races, openings, tap, buttons)
    elif action == Command.RULES or (action == Command.MORE and (session is None or session.state.over)):
        in_words = await context.arena.race_setup.reads_text(tap.user_id, SEAT_WITHIN_S)
        await _post_menu(session, tap, partial(rules_frame, buttons, race_format, in_words=bool(in_words)))
    elif session is None and action.startswith(IN_MENU):
        await tap.replace(partial(over_frame, None))
    elif session is None:
        if not tap.button_is_showing:
            raise Refusal(say(RACE_IS_OVER, button=say("Rematch")))
        await tap.replace_when_ready(_draw_what_is_stored(context, tap, buttons, race_format))
    else:
        await _in_race(context, openings, session, tap, action)


async def _in_race(context: Context, openings: Repeats, session: Session, tap: Reply, action: str) -> None:
    is_in_menu = action.startswith(IN_MENU)
    action = action.removeprefix(IN_MENU)
    if action in OUTLAST_A_ROUND:
        session = context.arena.latest_round(session)
        if session.state.staying:  # the next round's lobby is about to open
            session = await tap.defer_if_slow(context.arena.next_round(session))
    session.state.rename(tap.user_id, tap.user_name)
    entrant = Entrant(tap.user_id, tap.user_name, entered_by=tap.id)
    if not (session.state.over or session.state.involves(tap.user_id)):
        entrant = await context.arena.race_setup.entrant(tap)
    if action == Command.MORE and session.state.phase is not Phase.LOBBY:
        action = Command.LOOK  # their screen is behind, and a menu would hide the course
    if action == Command.JOIN and _joins_on_own_board(session, tap):
        join_race(session, entrant)
        action = Command.BOARD
    if action == Command.BOARD:
        _open_board(session, openings, tap)
    elif action == Command.MORE:
        await _post_menu(session, tap, _menu_for(session, entrant))
    elif is_in_menu:
        apply_tap(session, tap, entrant, action)
        session.show_news()
        await tap.replace(_menu_for(session, entrant))
    elif message := session.messages.message_of(tap):
        apply_tap(session, tap, entrant, action)
        _answer_on_board(session, tap, message)


def _answer_on_board(session: Session, tap: Reply, message: LiveMessage) -> None:
    if _lacks_text_board(session, tap.user_id):
        session.show_news()
        session.messages.open_own_board(tap)
    else:
        session.answer(tap, message)
        session.messages.refresh_beside(message, tap.user_id)


def _menu_for(session: Session, entrant: Entrant) -> Drawing:
    in_words = entrant.reads_text or session.state.lobby.player(entrant.user_id).reads_text
    return partial(menu_frame, session.state, entrant.user_id, in_words=in_words)


async def _post_menu(session: Session | None, tap: Reply, drawing: Drawing) -> None:
    """Show the rules or the menu in private. What is opened from a lobby goes when the countdown begins."""
    if session is None or session.state.phase is not Phase.LOBBY:
        await tap.post(drawing, private=True)
    elif await tap.post(drawing, private=True):
        session.messages.note_menu(tap)
        if not (session.state.phase is Phase.LOBBY or session.state.over):  # it began meanwhile
            session.messages.remove_menus()


def _lacks_text_board(session: Session, user_id: int) -> bool:
    player = session.state.lobby.players.get(user_id)
    if player is None or session.state.over:
        return False
    return player.reads_text and not session.messages.has_board_for(user_id)


def _joins_on_own_board(session: Session, tap: Reply) -> bool:
    """Tell whether Join should open a private board. Someone who is in already taps it to fetch a frame."""
    is_new = not (session.state.over or tap.user_id in session.state.lobby.players)
    return is_new and has_private_boards(session.settings.mode)


def _open_board(session: Session, openings: Repeats, tap: Reply) -> None:
    if session.state.over:
        raise Refusal(say(RACE_IS_OVER, button=say("Rematch")))
    if not session.state.involves(tap.user_id):
        raise Refusal(how_to_join(session.state))
    if openings.is_repeat((session.id, tap.user_id)):
        raise Refusal(say("Your board is open, just above this note."))
    session.messages.open_own_board(tap)
    session.messages.refresh()


async def _rematch(
    context: Context, races: Races, openings: Repeats, tap: Reply, buttons: RaceButtons
) -> None:
    """Open the rematch, or join its lobby. Any other race in the channel brings a refusal."""
    description = await races.describe(tap, buttons.settings, buttons.rounds)
    description = await as_rematch(context.database, description, buttons.race_id, buttons.event_id)
    lobby = context.arena.lobby_in(tap.channel_id)
    if lobby is None or lobby.state.event.follows != description.event.follows:
        races.open(tap, description)
        openings.is_repeat((description.id, tap.user_id))
        return
    join_race(lobby, description.entrants[0])
    lobby.messages.refresh()
    wants_board = wants_own_board(tap, description.entrants[0], lobby.settings)
    if wants_board and not openings.is_repeat((lobby.id, tap.user_id)):
        lobby.messages.open_own_board(tap)
    else:
        await tap.acknowledge()


async def _draw_what_is_stored(
    context: Context, tap: Reply, buttons: RaceButtons, race_format: RaceFormat
) -> Drawing:
    if buttons.rounds > 1:
        rounds = await load_event(context.database, tap.location.id, buttons.event_id)
        return partial(interrupted_series_frame, buttons, race_format, rounds)
    record = await load_race(context.database, tap.location.id, buttons.race_id)
    ratings = await rating_changes(context.database, buttons.race_id)
    levels = await level_changes(context.database, buttons.race_id)
    return partial(interrupted_frame, buttons, race_format, record, ratings, levels)
