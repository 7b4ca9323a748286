"""A challenge's buttons. Their ids name the challenge, so they work after a restart."""

from enum import StrEnum

from bot.views.frame import Button, Style

CHALLENGE_ROUTE = "challenge"


class ChallengeAction(StrEnum):
    """What a challenge's button asks for."""

    SET = "set"
    """Its id is a race's."""
    PLAY = "play"
    PLAY_AGAIN = "again"
    REMOVE = "remove"
    CONFIRM_REMOVAL = "confirm-removal"


def challenge_button_id(key: int, action: ChallengeAction) -> str:
    """Make a button's id. `key` is the challenge's id, or for SET the race's."""
    return f"{CHALLENGE_ROUTE}:{key}:{action}"


def challenge_button(key: int, action: ChallengeAction, label: str, style: Style = Style.SECONDARY) -> Button:
    """Make a button that acts on a challenge."""
    return Button(challenge_button_id(key, action), label, style=style)
