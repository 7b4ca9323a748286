"""How a run on the daily course is held."""

from bot.features.daily.buttons import day_of_id, play_id
from bot.features.daily.screens import MEDALS
from bot.language import later, say
from bot.models.race_format import FormatButton, RaceFormat
from bot.models.results import RaceRecord, RacerRecord
from game.daily import medal_earned
from game.modes import Kind


def _play_same_day(race_id: int, _event_id: int) -> str:
    return play_id(day_of_id(race_id))


def _medal(record: RaceRecord, racer: RacerRecord) -> str:
    return f"{say(MEDALS[medal_earned(record.layout, len(racer.inputs))])} ·"


DAILY_RUN = RaceFormat(
    stored_as=(Kind.DAILY,),
    lobby_s=0,
    is_open=False,
    is_private=True,
    again=FormatButton(later("Play again"), _play_same_day),
    if_not_stored=later("This run is over, or was interrupted."),  # practice is not stored
    finish_sign=_medal,
)
