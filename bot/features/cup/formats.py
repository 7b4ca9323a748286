"""The race formats of a cup's qualifying runs and of its final."""

from bot.language import later, say
from bot.models.race_format import FormatButton, RaceFormat
from game.modes import Kind

_BACK_TO_THE_CUP = FormatButton(later("Back to the cup"), stands_out=False)


def _why_no_stop() -> str:
    return say("This race is part of a cup, and cannot be stopped by itself.")


QUALIFYING_RUN = RaceFormat(
    stored_as=(Kind.CUP_RUN,),
    lobby_s=0,
    is_open=False,
    has_countdown=False,
    is_private=True,
    opens_in_place=True,
    is_in_crowd=True,
    again=_BACK_TO_THE_CUP,
    cost_of_leaving=later("You get no points for this round."),
    how_to_stop=_why_no_stop,
)

CUP_FINAL = RaceFormat(
    stored_as=(Kind.CUP_FINAL,),
    lobby_s=10,
    is_open=False,
    is_on_standing_message=True,
    again=_BACK_TO_THE_CUP,
    how_to_stop=_why_no_stop,
)
