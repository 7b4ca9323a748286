"""A racer's private board, before the race and during it."""

from collections.abc import Sequence

from bot.language import say
from bot.models.player import Player
from bot.models.state import Phase, RaceState
from bot.modes.registry import ALL_LOOKS, LOOKS
from bot.racing.screens.board import (
    clock_of,
    course_frame,
    is_released,
    lead,
    standing_lines,
    still_waits,
    title_of,
    waits_for,
)
from bot.racing.screens.hidden import hidden_course
from bot.racing.screens.lobby import start_line
from bot.racing.screens.questions import asking
from bot.views.buttons import RaceButtons
from bot.views.frame import Colour, Frame, Row
from bot.views.words import TOKENS, too_quick
from game.modes import RaceSettings
from game.race import Racer


def moved_frame() -> Frame:
    """Draw what stays on a message that its board has left."""
    return Frame(say("This board has moved to a newer message."))


def left_frame() -> Frame:
    """Draw the private board of someone who has left."""
    return Frame(say("You are not in this race."))


def own_controls(buttons: RaceButtons, state: RaceState, racer: Racer | None) -> Sequence[Row]:
    """Make a private board's buttons. There is no `racer` before the start."""
    user_id = racer.user_id if racer else None
    shifted = user_id is not None and state.lobby.player(user_id).is_shifted
    return LOOKS[buttons.settings.mode].view.controls(buttons, racer, shifted)


def goal_for(player: Player, settings: RaceSettings) -> str:
    """Give a mode's goal, without tiles for someone who reads text."""
    look = ALL_LOOKS[settings.mode]
    if player.reads_text:
        return look.rules_in_words(settings.controls)[0]
    return look.view.goal(settings.controls)


def waiting_frame(buttons: RaceButtons, state: RaceState, user_id: int) -> Frame:
    """Draw a private board before the start.

    Its controls are live, so that a tap fetches the course if Discord delays the edit.
    """
    title = title_of(state.description)
    lines = [
        # Translators: {animal} is an emoji.
        say("You are {animal}", animal=TOKENS[state.lobby.players[user_id].seat]),
        start_line(state, user_id),
    ]
    rows = own_controls(buttons, state, None)
    if state.phase is Phase.LOBBY:
        goal = goal_for(state.lobby.players[user_id], buttons.settings)
        return Frame("\n".join([goal, *lines]), title, rows=tuple(rows))
    if wait_ms := state.waits.people.get(user_id, state.waits.latecomer_ms):
        lines[0] += f" · {waits_for(wait_ms)}"
    picture = hidden_course(state)
    return course_frame(title, lines, say("Get ready…"), picture.tiles, rows, Colour.GOLD, picture.key)


def racing_frame(buttons: RaceButtons, state: RaceState, racer: Racer) -> Frame:
    """Draw a private board during the race."""
    view = LOOKS[buttons.settings.mode].view
    race = state.race
    title = title_of(state.description)
    if not racer.racing:
        ending = say("🏁 You made it!") if racer.place else say("You left this race.")
        lines = [
            f"**{ending}**" if racer.held_ms is None else too_quick(state.description.location.is_server),
            *standing_lines(state),
            clock_of(state),
        ]
        return Frame("\n".join(lines), title, colour=Colour.GREY)
    picture = view.live(race, racer)
    if race.must_wait(racer):
        headline = f"{TOKENS[racer.seat]} {still_waits(state, racer)}"
    elif is_released(state, racer):
        headline = say("🟢 Go, {racers}!", racers=TOKENS[racer.seat])
    elif race.finishers or not LOOKS[buttons.settings.mode].private_boards:
        headline = lead(state)
    else:
        headline = say("Go!")
    clock, headline = asking(state, racer.user_id) or (clock_of(state), headline)
    lines = [picture.caption] if picture.caption else standing_lines(state)
    rows = own_controls(buttons, state, racer)
    return course_frame(title, [*lines, clock], headline, picture.tiles, rows, key=picture.key)
