"""All about a stored race that its result leaves out."""

from collections.abc import Sequence

from bot.language import say
from bot.models.placings import placings
from bot.models.race_format import FormatButton
from bot.models.results import RaceRecord
from bot.modes.registry import LOOKS
from bot.racing.screens.standings import standing_line, tap_gaps
from bot.views.buttons import StoredRace, details_rows
from bot.views.frame import Colour, Field, Frame
from bot.views.words import race_number, short_seconds


def details_frame(
    record: RaceRecord, race: StoredRace, ratings: dict[int, tuple[int, int]], offers: Sequence[FormatButton]
) -> Frame:
    """Draw each racer's effort, rating and pace, above the course."""
    header = record.header
    view = LOOKS[record.header.settings.mode].view
    order = placings(record)
    lines = []
    for racer, run in order:
        lines.append(standing_line(record, racer, run))
        facts = [view.effort(run, len(racer.inputs) if racer.user_id else None)] if run.finished else []
        if racer.start_ms:
            facts.append(say("🚦 waited {time}", time=short_seconds(racer.start_ms)))
        if change := ratings.get(racer.seat):
            facts.append(say("rating {before} → {after}", before=change[0], after=change[1]))
        if facts:
            lines.append(f"└ {' · '.join(facts)}")
        lines += [f"└ {gaps}" for gaps in tap_gaps(racer)]
    # The agent steps cell by cell, so its run would count the fewest taps differently.
    with_taps = [one for one in order if not one.racer.is_anonymous] or order
    picture = view.final(next((one for one in with_taps if one.racer.user_id), with_taps[0]).run)
    return Frame(
        "\n".join(lines),
        race.title(header.settings),
        (Field(picture.caption, picture.tiles),),
        race_number(header.id),
        Colour.GREY,
        details_rows(record, offers),
    )
