"""The format of a run on the daily course."""

from bot.features.daily.buttons import day_of_id, play_id
from bot.language import later
from bot.models.race_format import FormatButton, RaceFormat
from bot.models.results import RaceRecord, RacerRecord
from bot.views.daily import medal_label, taps_label
from game.modes import Kind


def _play_same_day(race_id: int, _event_id: int) -> str:
    return play_id(day_of_id(race_id))


def _medal(record: RaceRecord, racer: RacerRecord) -> str:
    """Word what a run earned, for its line under a replay."""
    if racer.time_ms is None:
        return ""
    finish = record.daily_course.judge(racer.inputs)
    sign = f"{medal_label(finish.medal)} ·"
    return f"{sign} {taps_label(finish.score.taps)} ·" if finish.score.taps else sign


DAILY_RUN = RaceFormat(
    stored_as=(Kind.DAILY,),
    lobby_s=0,
    is_open=False,
    is_private=True,
    again=FormatButton(later("Play again"), _play_same_day),
    if_not_stored=later("This run is over, or was interrupted."),  # practice is not stored
    finish_sign=_medal,
)
