"""A race's message while it runs. Only a late joiner changes its height, so the buttons stay put."""

from bot.language import say, say_as
from bot.models.results import Receipt
from bot.views.buttons import RaceButtons
from bot.views.frame import Colour, Field, Frame
from bot.views.mode_view import Picture
from bot.views.modes import LOOKS, shared_controls
from bot.views.names import Namer
from bot.views.notes import note_in_words
from bot.views.words import TOKENS, category, ends_at, place, seconds
from game.race import AGENT_SEAT, Race, Racer


def board_frame(buttons: RaceButtons, race: Race, started_at: float, receipt: Receipt, name: Namer) -> Frame:
    picture = LOOKS[buttons.settings.mode].view.live(race)
    lines = [f"{racer_label(racer, name)} · {_status(racer, picture, receipt)}" for racer in race.racers]
    clock = ends_at(started_at + race.deadline_ms / 1000)
    return Frame(
        title=f"🏁 {category(buttons.settings)}",
        body=picture.tiles,
        fields=(Field(_lead(race), "\n".join([*lines, f"└ {note_in_words(race.rival_note)}", clock])),),
        footer=picture.caption,
        colour=Colour.GREEN,
        rows=(*shared_controls(buttons, on=True), buttons.entry()),
    )


def racer_label(racer: Racer, name: Namer) -> str:
    return f"{TOKENS[racer.seat]} {say('Agent') if racer.seat == AGENT_SEAT else name(racer.name)}"


def unfinished_status(racer: Racer, picture: Picture) -> str:
    return say_as("has left the race", "left") if racer.left else picture.progress[racer.seat]


def _status(racer: Racer, picture: Picture, receipt: Receipt) -> str:
    if racer.place is None or racer.time_ms is None:
        return unfinished_status(racer, picture)
    return f"{place(racer.place)} {seconds(racer.time_ms)}" if racer.seat in receipt.seats else say("saving…")


def _lead(race: Race) -> str:
    leaders = race.leaders()
    if len(leaders) > 1:
        return say("Neck and neck") if leaders[0].run.progress else say("Go!")
    token = TOKENS[leaders[0].seat]
    return (
        say("{racer} is home. Hurry!", racer=token) if race.finishers else say("{racer} leads", racer=token)
    )
