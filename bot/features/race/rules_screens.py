"""A mode's rules, alone or on the More menu with the buttons that the lobby has no room for."""

from dataclasses import replace

from bot.language import say
from bot.models.race_format import RaceFormat
from bot.models.state import Phase, RaceState
from bot.modes.hunt.words import too_late_to_join
from bot.modes.registry import ALL_LOOKS, has_private_boards
from bot.racing.screens.questions import asking
from bot.views.buttons import COSTLY, Command, RaceButtons
from bot.views.frame import Field, Frame
from bot.views.words import mode_label, reason_for


def rules_frame(buttons: RaceButtons, race_format: RaceFormat, *, in_words: bool) -> Frame:
    """Draw a mode's goal and rules, for a board of tiles or for one `in_words`."""
    settings = buttons.settings
    look = ALL_LOOKS[settings.mode]
    if in_words:
        lines = look.rules_in_words(settings.controls)
    else:
        lines = [look.view.goal(settings.controls), *look.view.rules().splitlines()]
    if race_format.is_open and settings.is_timed and not has_private_boards(settings.mode):
        lines.append(say("Late? Tap an arrow to join."))
    # Most rules wrap on a phone, and would run together without a gap.
    return Frame("\n\n".join(lines), f"📖 {mode_label(settings.mode)}")


def menu_frame(state: RaceState, viewer_id: int, *, in_words: bool) -> Frame:
    """Draw the More menu, with what this person can press, and Stop in case they are a moderator."""
    if state.over:
        return over_frame(state)
    buttons = RaceButtons.of(state.description)
    lobby = state.lobby
    options = [Command.BOARD] if viewer_id in lobby.players else []
    if viewer_id == lobby.host_id and state.phase is Phase.LOBBY and buttons.settings.is_timed:
        has_handicap = buttons.settings.kind.has_handicap
        options.append(Command.HANDICAP_OFF if has_handicap else Command.HANDICAP_ON)
    ways_out = COSTLY if viewer_id in lobby.players else [Command.STOP]
    rows = tuple(buttons.menu_row(*row) for row in (options, ways_out) if row)
    question = asking(state, viewer_id)
    rules = rules_frame(buttons, state.event.format, in_words=in_words)
    return replace(rules, fields=(Field(*question),) if question else (), rows=rows)


def how_to_join(state: RaceState) -> str:
    """Tell an onlooker that they are not in the race, and how to get in."""
    outside = say("You are not in this race.")
    settings = state.description.settings
    if not state.event.format.is_open:
        return outside
    if state.under_way and not settings.is_timed:
        return too_late_to_join()
    if state.under_way and not has_private_boards(settings.mode):
        return f"{outside} {say('Late? Tap an arrow to join.')}"
    return f"{outside} {say('Press {button} first.', button=say('Join'))}"


def over_frame(state: RaceState | None) -> Frame:
    """Draw what a menu becomes once its race has ended."""
    return Frame(reason_for(state.reason if state else None) or say("This race is over."))
