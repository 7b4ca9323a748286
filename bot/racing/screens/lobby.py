"""A race's message before the countdown."""

from collections.abc import Sequence
from dataclasses import replace

from bot.language import say, say_count
from bot.models.state import RaceState
from bot.modes.registry import ALL_LOOKS
from bot.racing.screens.board import title_of
from bot.racing.screens.questions import asking
from bot.views.buttons import RaceButtons
from bot.views.frame import Colour, Field, Frame, Row
from bot.views.names import plain_name
from bot.views.words import AGENT, category, labelled, reason_for, relative_time


def lobby_frame(state: RaceState, about: list[str], heading: str, rows: Sequence[Row]) -> Frame:
    """Draw the lobby: what the race is about, who is in it, and when it starts."""
    return Frame(
        title=title_of(state.description),
        body="\n".join(about),
        fields=(Field(heading, "\n".join([*_entrants(state), start_line(state)])),),
        rows=tuple(rows),
    )


def start_line(state: RaceState, viewer_id: int | None = None) -> str:
    """Say when the race starts, or ask for a second tap."""
    if question := asking(state, viewer_id):
        return " ".join(question)
    # Translators: {when} reads like "in 20 seconds".
    return say("Starts {when}", when=relative_time(state.closes_at))


def called_off_frame(state: RaceState) -> Frame:
    """Draw a race that never started. It is not stored, so its Rematch is that of the race before."""
    buttons = replace(RaceButtons.of(state.description), race_id=state.event.follows or state.description.id)
    title = say("{race} · called off", race=category(buttons.settings))
    return Frame(
        reason_for(state.reason), title, colour=Colour.GREY, rows=(buttons.after_race(state.event.format),)
    )


def _entrants(state: RaceState) -> list[str]:
    settings = state.description.settings
    lobby = state.lobby
    wins = {one.user_id: one.wins for one in state.event.tally}
    lines = []
    for user_id, player in lobby.players.items():
        parts = [labelled(player.seat, player.name)]
        if user_id == lobby.host_id and state.event.format.is_open:
            # Translators: beside the name of the person who opened the race.
            parts.append(say("host"))
        if user_id in wins:
            parts.append(say_count("{count} win", "{count} wins", wins[user_id]))
        lines.append(" · ".join(parts))
    awaited = [plain_name(name) for one, name in state.event.expected.items() if one not in lobby.players]
    if awaited:
        lines.append(say("⏳ Waiting for {names}", names=", ".join(awaited)))
    agent = ALL_LOOKS[settings.mode].describe_agent(settings.difficulty)
    return [*lines, f"{AGENT} {say(agent)}"]
