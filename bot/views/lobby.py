"""A race's message before the countdown."""

from bot.language import say, say_count
from bot.models.description import Entry
from bot.models.series import score_table
from bot.models.state import RaceState
from bot.views.board import shared_controls, title_of
from bot.views.buttons import RaceButtons
from bot.views.frame import Colour, Field, Frame
from bot.views.modes import LOOKS
from bot.views.names import Namer
from bot.views.questions import asking
from bot.views.words import AGENT, category, labelled, mode_label, relative_time
from game.ladder import dials_of
from game.modes import Kind, RaceSettings
from game.race import MAX_PEOPLE


def lobby_frame(buttons: RaceButtons, state: RaceState, name: Namer) -> Frame:
    settings, lobby = buttons.settings, state.lobby
    about = [LOOKS[settings.mode].view.goal(settings.controls)]
    if settings.kind is Kind.HANDICAP:
        about.append(say("Quicker racers start later. Not rated."))
    if buttons.rounds > 1 and not settings.kind.in_cup:
        about.append(say("A series of {rounds} rounds.", rounds=buttons.rounds))
        about.append(say("A finish scores a point, and one more for each racer that you beat."))
    racers = say("Racers · {taken} of {seats}", taken=len(lobby.names), seats=MAX_PEOPLE)
    if settings.kind is Kind.CUP_FINAL:
        racers, private = say("Finalists"), state.description.private_boards
        rows = *shared_controls(buttons, private, on=True), buttons.entry(private=private)
    else:
        options = buttons.own_board(state.description.private_boards), buttons.handicap()
        rows = (*options, buttons.rules()), buttons.entry()
    return Frame(
        title=title_of(state.description),
        body="\n".join(about),
        fields=(Field(racers, "\n".join([*_entrants(state, name), start_line(state, name)])),),
        rows=rows,
    )


def start_line(state: RaceState, name: Namer) -> str:
    if question := asking(state, name):
        return " ".join(question)
    # Translators: {when} reads like "in 20 seconds".
    return say("Starts {when}", when=relative_time(state.closes_at))


def rules_frame(settings: RaceSettings) -> Frame:
    look = LOOKS[settings.mode]
    lines = [look.view.goal(settings.controls), *look.view.rules().splitlines()]
    if not (look.private_boards or settings.kind.in_cup):
        lines.append(say("Late? Tap an arrow to join."))
    # Most rules wrap on a phone, and would run together without a gap.
    return Frame("\n\n".join(lines), f"📖 {mode_label(settings.mode)}")


def called_off_frame(buttons: RaceButtons, reason: str) -> Frame:
    title = say("{race} · called off", race=category(buttons.settings))
    return Frame(reason, title, colour=Colour.GREY, rows=(buttons.after_race(),))


def _entrants(state: RaceState, name: Namer) -> list[str]:
    description, lobby = state.description, state.lobby
    table = score_table(description.series.earlier if description.series else ())
    wins = {one.score.racer: one.score.wins for one in table}
    lines = []
    for user_id, racer in lobby.names.items():
        parts = [labelled(lobby.seats[user_id], racer, name)]
        if user_id == lobby.host_id and description.entry is Entry.LOBBY:
            # Translators: beside the name of the person who opened the race.
            parts.append(say("host"))
        if user_id in wins:
            parts.append(say_count("{count} win", "{count} wins", wins[user_id]))
        lines.append(" · ".join(parts))
    if awaited := [name(one.name) for one in description.expected if one.user_id not in lobby.names]:
        lines.append(say("⏳ Waiting for {names}", names=", ".join(awaited)))
    return [*lines, f"{AGENT} {say(dials_of(description.settings.difficulty).description)}"]
