"""A cup's podium: its final, its divisions' winners and its part in the season."""

from dataclasses import replace

from bot.features.cup.screens.buttons import CupAction, cup_button, play_division
from bot.language import later, say, say_count
from bot.models.cup_places import division_winners
from bot.models.cups import CupRecord, CupState
from bot.models.placings import placings
from bot.models.results import RaceRecord
from bot.racing.screens.standings import standing_line
from bot.views.buttons import StoredRace, details, replay
from bot.views.frame import Colour, Field, Frame
from bot.views.names import plain_name
from bot.views.season import champions_line, turn_label
from bot.views.words import division_label, labelled, mode_label, place, seconds
from game.cup import CupPhase
from game.divisions import FINAL

DIVISIONS_IN_A_FIELD = 12
"""A full cup has 24, which with long names would pass a field's limit of 1,024 characters."""
NO_CHAMPION = later("This cup is over, with no champion.")
OUT_OF_SEASON = later("Just for fun: only scheduled cups give season points and the champion's role.")


def podium_frame(state: CupState, plain_title: str) -> Frame:
    """Draw the podium. `plain_title` heads one that has no champion to name."""
    record = state.record
    frame = Frame(say(NO_CHAMPION), plain_title, colour=Colour.GREY, rows=((),))
    if record.final and record.champion_id in record.names:
        frame = _final_frame(record.final, record.champion_id)
    if not record.in_season:
        frame = replace(frame, body=f"{frame.body}\n\n{say(OUT_OF_SEASON)}")
    entrants = say_count("{count} entrant", "{count} entrants", len(record.cup.entrants))
    about = turn_label(record.turn) if record.turn else mode_label(record.header.settings.mode)
    rows = [(*frame.rows[0], cup_button(record.header.id, CupAction.CARD))]
    if record.cup.phase is CupPhase.DIVISIONS:
        rows.append((play_division(record.header.id),))
    return replace(frame, fields=_honours(record), footer=f"{about} · {entrants}", rows=tuple(rows))


def _final_frame(final: RaceRecord, champion_id: int | None) -> Frame:
    people = [one for one in placings(final) if one.racer.user_id]
    people.sort(key=lambda one: one.racer.user_id != champion_id)
    champion = people[0].racer
    lines = []
    for racer, run in people:
        if racer is champion and not racer.place:
            # Translators: beside the name of whoever got nearest to the goal.
            lines.append(f"{place(1)} {labelled(racer.seat, racer.name)} · {say('came closest')}")
        else:
            lines.append(standing_line(final, racer, run, place(final.cup_place(racer) or 0)))
    agent = next((one for one in final.racers if not one.user_id and one.place), None)
    if agent:
        lines += ["", say("🤖 The agent took {time}.", time=seconds(agent.time_ms or 0))]
    title = say("🏆 {racer} wins the cup!", racer=labelled(champion.seat, champion.name))
    race = StoredRace(final.header.id)
    row = (replay(race), details(race))
    return Frame("\n".join(lines), title, colour=Colour.GOLD, rows=(row,))


def _honours(record: CupRecord) -> tuple[Field, ...]:
    decided = {
        division: plain_name(record.names[winner]) if winner else "➖"
        for division, winner in division_winners(record.cup).items()
    }
    divisions = sorted(set(record.cup.divisions.values()) - {FINAL})
    lines = [f"🏅 {division_label(division)} · {decided.get(division, '⏳')}" for division in divisions]
    fields = [
        Field(say("Division winners"), "\n".join(lines[first : first + DIVISIONS_IN_A_FIELD]))
        for first in range(0, len(lines), DIVISIONS_IN_A_FIELD)
    ]
    if record.turn and record.season_champions:
        champions = champions_line(record.turn.season, record.season_champions)
        fields.append(Field(say("The season is over"), champions))
    return tuple(fields)
