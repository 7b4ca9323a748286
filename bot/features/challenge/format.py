"""The format of a run at a challenge."""

from bot.features.challenge.buttons import ChallengeAction, challenge_button_id
from bot.language import later
from bot.models.race_format import FormatButton, RaceFormat
from game.modes import Kind


def _play_again(_race_id: int, challenge_id: int) -> str:
    return challenge_button_id(challenge_id, ChallengeAction.PLAY_AGAIN)


def _set_from_race(race_id: int, _event_id: int) -> str:
    return challenge_button_id(race_id, ChallengeAction.SET)


CHALLENGE_RUN = RaceFormat(
    stored_as=(Kind.CHALLENGE,),
    lobby_s=0,
    is_open=False,
    is_private=True,
    again=FormatButton(later("Play again"), _play_again),
    # Translators: a button that lets others try this course later.
    offer=FormatButton(later("Challenge"), _set_from_race),
    cost_of_leaving=later("You can play again."),
)
