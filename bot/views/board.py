"""A race's board, from the countdown on. The course comes last, so that it sits right above its arrows.

Only a late joiner changes a board's height, so the buttons stay put.
"""

from collections.abc import Sequence

from bot.language import say, say_as
from bot.models.description import RaceDescription
from bot.models.state import RaceState
from bot.views.buttons import RaceButtons
from bot.views.frame import Colour, Field, Frame, Row
from bot.views.modes import LOOKS
from bot.views.names import Namer
from bot.views.notes import note_in_words
from bot.views.questions import asking
from bot.views.words import AGENT, TOKENS, category, ends_at, labelled, place, seconds, short_seconds
from game.modes import Kind
from game.race import AGENT_SEAT, GHOST_SEAT, Racer


def countdown_frame(state: RaceState, rows: Sequence[Row], way_to_unstick: str, name: Namer) -> Frame:
    lobby, waits, settings = state.lobby, state.waits, state.description.settings
    lines = [
        labelled(lobby.seats[user_id], racer, name)
        + _wait(state, waits.people.get(user_id, waits.latecomer_ms))
        for user_id, racer in lobby.names.items()
    ]
    lines.append(labelled(AGENT_SEAT, "", name) + _wait(state, waits.rival_ms))
    lines += [say("Open your board to be ready.")] if LOOKS[settings.mode].private_boards else []
    hint = say("Good luck!")
    if state.slowed:
        hint = way_to_unstick
    elif settings.kind is Kind.HANDICAP and not any(waits.people.values()):
        hint = say("Waits come from your recent races.")
    hint, headline = asking(state, name) or (hint, say("Get ready… {seconds}", seconds=state.seconds_left))
    picture = LOOKS[settings.mode].view.hidden(state.race)
    return course_frame(
        title_of(state.description), [*lines, hint], headline, picture.tiles, rows, Colour.GOLD
    )


def board_frame(state: RaceState, rows: Sequence[Row], name: Namer) -> Frame:
    picture = LOOKS[state.description.settings.mode].view.live(state.race, None)
    clock, headline = asking(state, name) or (clock_of(state), lead(state))
    lines = [*standing_lines(state, name), *filter(None, [picture.caption]), clock]
    return course_frame(title_of(state.description), lines, headline, picture.tiles, rows)


def course_frame(
    title: str,
    lines: Sequence[str],
    headline: str,
    tiles: str,
    rows: Sequence[Row],
    colour: Colour = Colour.GREEN,
) -> Frame:
    return Frame("\n".join(lines), title, (Field(headline, tiles),), colour=colour, rows=tuple(rows))


def title_of(description: RaceDescription) -> str:
    event, title = description.event, f"🏁 {category(description.settings)}"
    return f"{title} · {event.round}/{event.rounds}" if event.rounds > 1 else title


def clock_of(state: RaceState) -> str:
    return ends_at(state.ends_at)


def standing_lines(state: RaceState, name: Namer) -> list[str]:
    race, lines = state.race, []
    for racer in race.racers:
        status = _status(state, racer)
        if racer.seat == AGENT_SEAT and racer.racing:
            lines.append(f"{AGENT} {status} · {_agents_note(state)}")
        else:
            lines.append(f"{labelled(racer.seat, racer.name, name)} · {status}")
    return lines


def lead(state: RaceState) -> str:
    race = state.race
    leaders = race.leaders()
    token = TOKENS[leaders[0].seat]
    if race.finishers:
        return say("{racer} is home. Hurry!", racer=token)
    if LOOKS[state.description.settings.mode].is_puzzle or not leaders[0].run.progress:
        return (
            say("Go!")
            if not any(map(race.is_held, race.people.values()))
            else say("Go, unless you have a 🚦")
        )
    return say("Neck and neck") if len(leaders) > 1 else say("{racer} leads", racer=token)


def waits_for(start_ms: int) -> str:
    return say("🚦 waits {time}", time=short_seconds(start_ms))


def _agents_note(state: RaceState) -> str:
    if LOOKS[state.description.settings.mode].is_puzzle and not state.race.rival.inputs:
        # Translators: what the agent is doing before its first move.
        return say("thinking")
    return note_in_words(state.race.rival_note)


def _status(state: RaceState, racer: Racer) -> str:
    if racer.place and racer.time_ms is not None:
        if racer.seat == GHOST_SEAT:
            return seconds(racer.time_ms)
        is_stored = racer.seat in state.receipt.seats
        return f"{place(racer.place)} {seconds(racer.time_ms)}" if is_stored else say("saving…")
    if racer.left:
        return say_as("went away", "left")
    if state.race.is_held(racer):
        return waits_for(racer.start_ms)
    return LOOKS[state.description.settings.mode].view.status(state.race, racer)


def _wait(state: RaceState, start_ms: int) -> str:
    if state.description.settings.kind is not Kind.HANDICAP:
        return ""
    # Translators: this racer starts with no handicap delay.
    return f" · {waits_for(start_ms) if start_ms else say('no wait')}"


def shared_controls(buttons: RaceButtons, on: bool) -> Sequence[Row]:
    look = LOOKS[buttons.settings.mode]
    return (
        [(buttons.own_board(needed=True),)] if look.private_boards else look.view.controls(buttons, None, on)
    )
