"""All about a stored race that its result leaves out."""

from collections.abc import Sequence

from bot.language import say
from bot.models.placings import placings
from bot.models.race_format import FormatButton
from bot.models.results import RaceRecord
from bot.modes.hunt.recap import haul, opening_picture, stored_hunt
from bot.modes.registry import LOOKS
from bot.racing.screens.result import Changes
from bot.racing.screens.standings import scored_line, standing_line, tap_gaps
from bot.views.buttons import StoredRace, details_rows
from bot.views.frame import Colour, Field, Frame
from bot.views.words import race_number, short_seconds
from game.modes import MODES


def details_frame(
    record: RaceRecord, race: StoredRace, ratings: Changes, offers: Sequence[FormatButton], *, in_words: bool
) -> Frame:
    """Draw how each racer did, above the course or, `in_words`, its shortest route."""
    header = record.header
    lines, picture = _runs(record, ratings) if header.settings.is_timed else _hauls(record, ratings)
    fields = _route_in_words(record) if in_words else (picture,)
    rows = details_rows(record, offers)
    return Frame(
        "\n".join(lines), race.title(header.settings), fields, race_number(header.id), Colour.GREY, rows
    )


def _runs(record: RaceRecord, ratings: Changes) -> tuple[list[str], Field]:
    """Give each racer's effort, rating and pace, and the course."""
    view = LOOKS[record.header.settings.mode].view
    order = placings(record)
    lines = []
    for racer, run in order:
        lines.append(standing_line(record, racer, run))
        facts = [view.effort(run, len(racer.inputs) if racer.user_id else None)] if run.finished else []
        if racer.start_ms:
            facts.append(say("🚦 waited {time}", time=short_seconds(racer.start_ms)))
        lines += _facts_line(facts, ratings, racer.seat)
        lines += [f"└ {gaps}" for gaps in tap_gaps(racer)]
    # The agent steps cell by cell, so its run would count the fewest taps differently.
    with_taps = [one for one in order if not one.racer.is_anonymous] or order
    picture = view.final(next((one for one in with_taps if one.racer.user_id), with_taps[0]).run)
    return lines, Field(picture.caption, picture.tiles)


def _route_in_words(record: RaceRecord) -> tuple[Field, ...]:
    settings = record.header.settings
    describe_route = LOOKS[settings.mode].describe_route if settings.is_timed else None
    if describe_route is None:
        return ()
    course = MODES[settings.mode].load(record.layout, record.header.seed)
    return (describe_route(course.new_run(settings.controls), settings.controls),)


def _hauls(record: RaceRecord, ratings: Changes) -> tuple[list[str], Field]:
    """Give what each racer found in a hunt, their rating, and the board."""
    hunt = stored_hunt(record)
    lines = []
    for racer in record.racers:
        lines.append(scored_line(record, racer))
        lines += _facts_line(haul(hunt, racer.seat), ratings, racer.seat)
    return lines, opening_picture(hunt)


def _facts_line(facts: list[str], ratings: Changes, seat: int) -> list[str]:
    if change := ratings.get(seat):
        facts = [*facts, say("rating {before} → {after}", before=change[0], after=change[1])]
    return [f"└ {' · '.join(facts)}"] if facts else []
