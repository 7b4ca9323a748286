"""A race's message before the start."""

from bot.language import say
from bot.views.buttons import RaceButtons
from bot.views.frame import Colour, Field, Frame
from bot.views.modes import LOOKS, shared_controls
from bot.views.names import Namer
from bot.views.words import AGENT, TOKENS, category, relative_time
from game.difficulty import DIFFICULTY_SETTINGS
from game.lobby import Lobby
from game.race import MAX_PEOPLE, Race


def lobby_frame(buttons: RaceButtons, lobby: Lobby, starts_at: float, name: Namer) -> Frame:
    settings = buttons.settings
    view = LOOKS[settings.mode].view
    controls = shared_controls(buttons, on=False) if buttons.private_boards else ()
    difficulty = DIFFICULTY_SETTINGS[settings.difficulty]
    # Translators: {when} reads like "in 20 seconds".
    start = say("Starts {when}, or when the host presses Start.", when=relative_time(starts_at))
    racers = say("Racers · {taken} of {seats}", taken=len(lobby.names), seats=MAX_PEOPLE)
    return Frame(
        title=f"🏁 {category(settings)}",
        body=f"{view.rules(settings.controls)}\n\n{start}",
        fields=(
            Field(f"{AGENT} {say('Agent')} · {say(difficulty.label)}", say(difficulty.description)),
            Field(racers, _entrants(lobby, name)),
        ),
        rows=(*controls, buttons.entry(can_start=True)),
    )


def countdown_frame(
    buttons: RaceButtons, lobby: Lobby, race: Race, seconds_left: int, slowed: bool, name: Namer
) -> Frame:
    picture = LOOKS[buttons.settings.mode].view.hidden(race)
    lines = [_entrants(lobby, name), f"{AGENT} {say('Agent')}", f"└ {say('ready')}", say("Good luck!")]
    return Frame(
        title=f"🏁 {category(buttons.settings)}",
        body=picture.tiles,
        fields=(Field(say("Get ready… {seconds}", seconds=seconds_left), "\n".join(lines)),),
        footer=say("Discord is slow here. Stuck? Tap Join") if slowed else picture.caption,
        colour=Colour.GOLD,
        rows=(*shared_controls(buttons, on=False), buttons.entry()),
    )


def called_off_frame(buttons: RaceButtons, reason: str) -> Frame:
    title = say("{race} · called off", race=category(buttons.settings))
    return Frame(reason, title, colour=Colour.GREY, rows=(buttons.after_race(),))


def _entrants(lobby: Lobby, name: Namer) -> str:
    # Translators: beside the name of the person who opened the race.
    host = " · " + say("host")
    return "\n".join(
        f"{TOKENS[seat]} {name(racer)}{host if user_id == lobby.host_id else ''}"
        for seat, (user_id, racer) in enumerate(lobby.names.items(), 1)
    )
