"""The messages that carry a race's replay, and its Why?."""

from bot.films.jobs import ReplayFilm, WhyFilm, count_turns, replay_file
from bot.language import say, say_count
from bot.models.placings import placings
from bot.models.race_format import RaceFormat
from bot.models.results import RaceRecord, RacerRecord
from bot.racing.screens.standings import scored_line, standing_line
from bot.views.buttons import StoredRace
from bot.views.frame import Attachment, Colour, Frame, Row
from bot.views.words import AGENT, category, gold, seconds, short_seconds


def replay_frame(
    record: RaceRecord,
    race_format: RaceFormat | None,
    race: StoredRace,
    film: ReplayFilm,
    rows: tuple[Row, ...],
) -> Frame:
    """Make the message of a replay. Its standings double as the key to the animals."""
    return Frame(
        "\n".join(_standings(record, race_format)),
        f"🎞️ {race.title(record.header.settings)}",
        footer=film.key,
        colour=Colour.GOLD,
        rows=rows,
        attachment=replay_file(film),
    )


def _standings(record: RaceRecord, race_format: RaceFormat | None) -> list[str]:
    if not record.header.settings.is_timed:
        return [scored_line(record, racer) for racer in record.racers]
    return [standing_line(record, one, run, _sign(record, race_format, one)) for one, run in placings(record)]


def _sign(record: RaceRecord, race_format: RaceFormat | None, racer: RacerRecord) -> str:
    """Give the sign that a run alone shows instead of a place, as there every finisher comes first."""
    if race_format and race_format.finish_sign:
        return race_format.finish_sign(record, racer)
    return "🏁" if record.header.settings.kind.is_private_run else ""


def why_frame(record: RaceRecord, agent: RacerRecord, film: WhyFilm) -> Frame:
    """Make the message of the film that shows why the agent made each move."""
    settings = record.header.settings
    turns = count_turns(agent.inputs)
    if agent.score is not None:
        story = say("The agent found {gold}. It saw the board, and never a pick.", gold=gold(agent.score))
    elif agent.time_ms is None:
        story = say_count(
            "The race ended after the agent's first turn.",
            "The race ended after {count} of the agent's turns.",
            turns,
        )
    else:
        story = say_count(
            "The agent finished in {time}, after {count} turn.",
            "The agent finished in {time}, after {count} turns.",
            turns,
            time=seconds(agent.time_ms),
        )
    lines = [story]
    if agent.start_ms:
        lines.append(say("The handicap held it back for {time}.", time=short_seconds(agent.start_ms)))
    if not film.has_thoughts:
        lines.append(say("An earlier version of the agent played this race, so only its moves are shown."))
    if film.is_abridged:
        lines.append(say("It was a long game, so some turns are skipped."))
    opening = say("An animated replay of the agent alone: {category}.", category=category(settings))
    return Frame(
        "\n".join(lines),
        f"{AGENT} {say('Why?')} · {category(settings)}",
        footer=film.key,
        colour=Colour.GREY,
        attachment=Attachment("why.gif", film.gif, " ".join([opening, *lines])),
    )
