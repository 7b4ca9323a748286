"""A racer's private board."""

from bot.models.state import Phase, RaceState
from bot.views.buttons import RaceButtons
from bot.views.frame import Colour, Frame
from bot.views.modes import LOOKS
from bot.views.words import TOKENS, category, relative_time
from game.race import Racer

MOVED = Frame("Your board has moved to a newer message.")
LEFT = Frame("You left this race.")
CALLED_OFF = Frame("This race was called off.")


def own_frame(buttons: RaceButtons, state: RaceState, user_id: int) -> Frame:
    if state.under_way or state.phase is Phase.OVER:
        racer = state.race.people.get(user_id)
        return _racing_frame(buttons, state, racer) if racer else LEFT
    if user_id not in state.lobby.names:
        return LEFT
    return CALLED_OFF if state.over else waiting_frame(buttons)


def waiting_frame(buttons: RaceButtons) -> Frame:
    """Its controls are live, so that a tap fetches the course if Discord holds back the edit."""
    view = LOOKS[buttons.settings.mode].view
    picture = view.waiting()
    body, rows = f"{picture.tiles}\n{picture.caption}\nGood luck!", view.controls(buttons, None)
    return Frame(body, category(buttons.settings), colour=Colour.GOLD, rows=tuple(rows))


def _racing_frame(buttons: RaceButtons, state: RaceState, racer: Racer) -> Frame:
    view, race = LOOKS[buttons.settings.mode].view, state.race
    title = f"{TOKENS[racer.seat]} {category(buttons.settings)}"
    if race.outcome or not racer.racing:
        ending = (
            "🏁 You made it!" if racer.place else "You left this race." if racer.left else "The race is over."
        )
        return Frame(f"**{ending}**\nSee the race's own message for the results.", title, colour=Colour.GREY)
    picture = view.own(race, racer)
    home = f" · {TOKENS[race.finishers[0].seat]} is home" if race.finishers else ""
    clock = f"Ends {relative_time(state.started_at + race.deadline_ms / 1000)}{home}"
    rows = tuple(view.controls(buttons, racer))
    return Frame(f"{picture.tiles}\n{picture.caption}\n{clock}", title, colour=Colour.GREEN, rows=rows)
