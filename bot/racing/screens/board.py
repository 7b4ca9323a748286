"""A race's board, from the countdown on. The course comes last, so that it sits right above its arrows.

Only a late joiner changes a board's height, so the buttons stay put.
"""

import math
from collections.abc import Mapping, Sequence

from bot.language import say, say_as
from bot.models.description import RaceDescription
from bot.models.state import RaceState
from bot.modes.agent_notes import note_in_words
from bot.modes.registry import LOOKS
from bot.racing.screens.hidden import hidden_course
from bot.racing.screens.questions import asking
from bot.views.buttons import Command, RaceButtons
from bot.views.frame import Colour, Field, Frame, Row
from bot.views.names import short_name
from bot.views.words import AGENT, TOKENS, category, ends_at, labelled, place, seconds, short_seconds
from game.race import AGENT_SEAT, Racer

ONE_TO_A_LINE = 4
"""More people than this go two to a line, or a full race would not fit a phone."""


class CourseField(Field):
    """A headline over tiles, which a text board puts into words."""


def countdown_frame(state: RaceState, rows: Sequence[Row], way_to_unstick: str) -> Frame:
    """Draw the shared board during the countdown, with the course still hidden."""
    lobby = state.lobby
    waits = state.waits
    settings = state.description.settings
    is_crowded = len(lobby.players) > ONE_TO_A_LINE
    names = tuple(player.name for player in lobby.players.values())
    lines = []
    for player in lobby.players.values():
        wait_ms = waits.people.get(player.user_id, waits.latecomer_ms)
        if is_crowded:
            lines.append(labelled(player.seat, short_name(player.name, names)) + _brief_wait(wait_ms))
        else:
            lines.append(labelled(player.seat, player.name) + _wait(state, wait_ms))
    lines = in_pairs(lines) if is_crowded else lines
    lines.append(labelled(AGENT_SEAT, "") + _wait(state, waits.rival_ms))
    if LOOKS[settings.mode].private_boards:
        lines.append(say("Open your board to be ready."))
    hint = say("Good luck!")
    if state.slowed:
        hint = way_to_unstick
    elif settings.kind.has_handicap and not any(waits.people.values()):
        hint = say("Waits come from your recent races.")
    hint, headline = asking(state) or (hint, say("Get ready… {seconds}", seconds=state.seconds_left))
    picture = hidden_course(state)
    return course_frame(
        title_of(state.description), [*lines, hint], headline, picture.tiles, rows, Colour.GOLD
    )


def board_frame(state: RaceState, rows: Sequence[Row]) -> Frame:
    """Draw the shared board during the race."""
    picture = LOOKS[state.description.settings.mode].view.live(state.race, None)
    clock, headline = asking(state) or (clock_of(state), lead(state))
    lines = [*standing_lines(state, picture.covered), *filter(None, [picture.caption]), clock]
    return course_frame(title_of(state.description), lines, headline, picture.tiles, rows)


def course_frame(
    title: str,
    lines: Sequence[str],
    headline: str,
    tiles: str,
    rows: Sequence[Row],
    colour: Colour = Colour.GREEN,
    key: str = "",
) -> Frame:
    """Lay out any board: lines of news, then a headline over the tiles."""
    return Frame("\n".join(lines), title, (CourseField(headline, tiles),), key, colour, tuple(rows))


def title_of(description: RaceDescription) -> str:
    """Give a race's title, with its round in a series."""
    event = description.event
    title = f"🏁 {category(description.settings)}"
    return f"{title} · {event.round}/{event.rounds}" if event.rounds > 1 else title


def clock_of(state: RaceState) -> str:
    """Say when the time runs out."""
    return ends_at(state.ends_at)


def standing_lines(state: RaceState, covered: Mapping[int, str] | None = None) -> list[str]:
    """List how far each racer has got, and under which animal to look for those who are `covered`."""
    race = state.race
    people = race.people.values()
    covered = covered or {}
    if len(people) > ONE_TO_A_LINE:
        names = tuple(person.name for person in people)
        lines = in_pairs([_brief_standing(state, one, names, covered.get(one.seat)) for one in people])
    else:
        lines = [_standing(state, one, covered.get(one.seat)) for one in people]
    return lines + [_standing(state, rival, None) for rival in race.racers[len(people) :]]


def _standing(state: RaceState, racer: Racer, on_top: str | None) -> str:
    if racer.seat == AGENT_SEAT and racer.racing:
        return " · ".join(filter(None, [f"{AGENT} {_status(state, racer)}", _agents_note(state)]))
    line = f"{labelled(racer.seat, racer.name)} · {_status(state, racer)}"
    if on_top and not state.race.must_wait(racer):
        # Translators: this racer is hidden by another's emoji. Keep it to one short word.
        return f"{line} · {say('under {animal}', animal=on_top)}"
    return line


def _brief_standing(state: RaceState, racer: Racer, names: tuple[str, ...], on_top: str | None) -> str:
    """Half a line holds a name only beside the shortest of statuses."""
    if racer.racing and state.race.must_wait(racer):
        status = f"🚦{_seconds_to_wait(state, racer)}"
    else:
        status = f"@{on_top}" if on_top else _status(state, racer)
    who = labelled(racer.seat, short_name(racer.name, names)) if len(status) <= 4 else TOKENS[racer.seat]
    return f"{who} {status}"


def in_pairs(parts: Sequence[str]) -> list[str]:
    """Put two parts on each line."""
    return ["\u2002".join(parts[index : index + 2]) for index in range(0, len(parts), 2)]


def lead(state: RaceState) -> str:
    """Give the headline that says who is ahead."""
    race = state.race
    leaders = race.leaders()
    token = TOKENS[leaders[0].seat]
    if race.finishers == [race.rival] and not race.rival_hurries:
        return say("{racer} is home", racer=token)
    if race.finishers:
        return say("{racer} is home. Hurry!", racer=token)
    released = [TOKENS[person.seat] for person in race.people.values() if is_released(state, person)]
    if released:
        return say("🟢 Go, {racers}!", racers=" ".join(released))
    if LOOKS[state.description.settings.mode].is_puzzle or not leaders[0].run.progress:
        someone_waits = any(map(race.must_wait, race.people.values()))
        return say("Go, unless you have a 🚦") if someone_waits else say("Go!")
    return say("Neck and neck") if len(leaders) > 1 else say("{racer} leads", racer=token)


def waits_for(start_ms: int) -> str:
    """Say how long a handicap is."""
    return say("🚦 waits {time}", time=short_seconds(start_ms))


def still_waits(state: RaceState, racer: Racer) -> str:
    """Count down what is left of a racer's handicap."""
    # Translators: counts down the seconds of a handicap.
    return say("🚦 go in {seconds}…", seconds=_seconds_to_wait(state, racer))


def _seconds_to_wait(state: RaceState, racer: Racer) -> int:
    return math.ceil((racer.start_ms - state.race.now_ms) / 1000)


def is_released(state: RaceState, person: Racer) -> bool:
    """Tell whether their wait is over, and they have yet to set off."""
    return 0 < person.start_ms <= state.race.now_ms and person.racing and not person.inputs


def _agents_note(state: RaceState) -> str:
    if not LOOKS[state.description.settings.mode].is_puzzle:
        return note_in_words(state.race.rival_note)
    # Translators: what the agent is doing before its first move.
    return "" if state.race.rival.inputs else say("thinking")


def _status(state: RaceState, racer: Racer) -> str:
    if racer.place and racer.time_ms is not None:
        if racer is state.race.rival and state.description.rival:  # a recording takes no place
            return seconds(racer.time_ms)
        is_stored = racer.seat in state.receipt.seats
        return f"{place(racer.place)} {seconds(racer.time_ms)}" if is_stored else say("saving…")
    if racer.held_ms is not None:
        return say("not counted")
    if racer.left:
        return say_as("went away", "left")
    if state.race.must_wait(racer):
        return still_waits(state, racer) if racer.user_id else waits_for(racer.start_ms)
    return LOOKS[state.description.settings.mode].view.status(state.race, racer)


def _wait(state: RaceState, start_ms: int) -> str:
    if not state.description.settings.kind.has_handicap:
        return ""
    # Translators: this racer starts with no handicap delay.
    return f" · {waits_for(start_ms) if start_ms else say('no wait')}"


def _brief_wait(start_ms: int) -> str:
    """Give a handicap's whole seconds beside a name on half a line."""
    return f" 🚦{math.ceil(start_ms / 1000)}" if start_ms else ""


def shared_controls(buttons: RaceButtons, on: bool) -> Sequence[Row]:
    """Make the shared board's arrows, or the way to a private board and to the rules, for a latecomer."""
    if LOOKS[buttons.settings.mode].private_boards:
        return [(buttons.open_own_board(), *buttons.row(Command.RULES))]
    return [buttons.arrows(on)]
