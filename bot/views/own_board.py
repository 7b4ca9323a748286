"""A racer's private board, in the modes that have one."""

from bot.views.buttons import RaceButtons
from bot.views.frame import Colour, Frame
from bot.views.mode_view import OwnBoardView
from bot.views.words import TOKENS, category, relative_time
from game.race import Race, Racer

MOVED = Frame("Your board has moved to a newer message.")
LEFT = Frame("You left this race.")
CALLED_OFF = Frame("This race was called off.")


def waiting_frame(view: OwnBoardView, buttons: RaceButtons) -> Frame:
    """Its controls are live, so that a tap fetches the course if Discord holds back the edit."""
    picture = view.own(None)
    body, rows = f"{picture.tiles}\n{picture.caption}\nGood luck!", view.own_controls(buttons, None)
    return Frame(body, category(buttons.settings), colour=Colour.GOLD, rows=tuple(rows))


def own_frame(view: OwnBoardView, buttons: RaceButtons, race: Race, racer: Racer, started_at: float) -> Frame:
    title, picture = f"{TOKENS[racer.seat]} {category(buttons.settings)}", view.own(racer)
    if race.outcome or not racer.racing:
        ending = (
            "🏁 You made it!" if racer.place else "You left this race." if racer.left else "The race is over."
        )
        return Frame(f"**{ending}**\nSee the race's own message for the results.", title, colour=Colour.GREY)
    home = f" · {TOKENS[race.finishers[0].seat]} is home" if race.finishers else ""
    clock = f"Ends {relative_time(started_at + race.deadline_ms / 1000)}{home}"
    rows = tuple(view.own_controls(buttons, racer))
    return Frame(f"{picture.tiles}\n{picture.caption}\n{clock}", title, colour=Colour.GREEN, rows=rows)
