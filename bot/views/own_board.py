"""A racer's private board."""

from bot.language import say
from bot.models.state import Phase, RaceState
from bot.views.buttons import RaceButtons
from bot.views.frame import Colour, Frame
from bot.views.modes import LOOKS
from bot.views.words import TOKENS, category, ends_at
from game.race import Racer


def moved_frame() -> Frame:
    return Frame(say("Your board has moved to a newer message."))


def own_frame(buttons: RaceButtons, state: RaceState, user_id: int) -> Frame:
    if state.under_way or state.phase is Phase.OVER:
        racer = state.race.people.get(user_id)
        return _racing_frame(buttons, state, racer) if racer else Frame(say("You left this race."))
    if user_id not in state.lobby.names:
        return Frame(say("You left this race."))
    return Frame(say("This race was called off.")) if state.over else waiting_frame(buttons)


def waiting_frame(buttons: RaceButtons) -> Frame:
    """Its controls are live, so that a tap fetches the course if Discord holds back the edit."""
    view = LOOKS[buttons.settings.mode].view
    picture = view.waiting()
    body, rows = f"{picture.tiles}\n{picture.caption}\n{say('Good luck!')}", view.controls(buttons, None)
    return Frame(body, category(buttons.settings), colour=Colour.GOLD, rows=tuple(rows))


def _racing_frame(buttons: RaceButtons, state: RaceState, racer: Racer) -> Frame:
    view, race = LOOKS[buttons.settings.mode].view, state.race
    title = f"{TOKENS[racer.seat]} {category(buttons.settings)}"
    if race.outcome or not racer.racing:
        ending = (
            say("🏁 You made it!")
            if racer.place
            else say("You left this race.")
            if racer.left
            else say("The race is over.")
        )
        pointer = say("See the race's own message for the results.")
        return Frame(f"**{ending}**\n{pointer}", title, colour=Colour.GREY)
    picture = view.own(race, racer)
    clock = ends_at(state.started_at + race.deadline_ms / 1000)
    if race.finishers:
        clock += " · " + say("{racer} is home", racer=TOKENS[race.finishers[0].seat])
    rows = tuple(view.controls(buttons, racer))
    return Frame(f"{picture.tiles}\n{picture.caption}\n{clock}", title, colour=Colour.GREEN, rows=rows)
