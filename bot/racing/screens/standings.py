"""One racer's line in a race that is over. The result, Details and Replay all print it."""

from itertools import pairwise
from statistics import median_low

from bot.language import decimal, say, say_as
from bot.models.anonymous import is_alias
from bot.models.results import RaceRecord, RacerRecord
from bot.modes.registry import LOOKS
from bot.views.words import gold, labelled, place, seconds
from game.course import Run
from game.race import Racer


def standing_line(record: RaceRecord, racer: Racer | RacerRecord, run: Run, sign: str = "") -> str:
    """Give a racer's place and time, or how far they got. A `sign` stands in for the place."""
    label = labelled(racer.seat, racer.name)
    if racer.place and racer.time_ms is not None:
        return f"{sign or place(racer.place)} {label} · **{seconds(racer.time_ms)}**"
    if racer.held_ms is not None:
        return f"➖ {label} · {say('not counted')}"
    if not racer.left and is_alias(racer.user_id):  # how far they got went with their taps
        return f"➖ {label} · {say('did not finish')}"
    if not racer.left:
        return f"➖ {label} · {LOOKS[record.header.settings.mode].view.progress(run)}"
    return f"➖ {label} · {_way_out(record, racer.seat)}"


def scored_line(record: RaceRecord, racer: RacerRecord, sign: str = "") -> str:
    """Give a racer's place and gold in a hunt. One that was cut short has gold, but no places."""
    label = labelled(racer.seat, racer.name)
    if racer.left:
        return f"➖ {label} · {_way_out(record, racer.seat)}"
    if racer.place:
        return f"{sign or place(racer.place)} {label} · **{gold(racer.score or 0)}**"
    return f"➖ {label} · {gold(racer.score or 0)}"


def _way_out(record: RaceRecord, seat: int) -> str:
    # Translators: beside the name of the person who stopped the race.
    return say("stopped") if seat == record.stopped_by else say_as("went away", "left")


def tap_gaps(racer: RacerRecord) -> list[str]:
    """Give a line about the time between a racer's taps. The agent has none, nor has a single tap."""
    gaps = [later.at_ms - earlier.at_ms for earlier, later in pairwise(racer.inputs)]
    if not (gaps and racer.user_id):
        return []
    least = decimal(min(gaps) / 1000, places=2)
    usual = decimal(median_low(gaps) / 1000, places=2)
    # Translators: the time between taps.
    return [say("gaps {least}–{most}, median {usual}", least=least, most=seconds(max(gaps)), usual=usual)]
