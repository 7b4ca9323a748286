"""A cup's buttons. Their ids name only the cup, so they work on any message and after a restart."""

from enum import StrEnum

from bot.language import later, say
from bot.views.frame import Button, Style

CUP_ROUTE = "cup"


class CupAction(StrEnum):
    """What a cup's button does. The value ends the button's id, so it must never change."""

    JOIN = "join"
    LEAVE = "leave"
    START = "start"
    PLAY = "play"
    CHECK_IN = "check-in"
    CARD = "card"
    SHOW = "show"
    """Redraws the message that it is on."""
    ARRIVE = "arrive"
    """On a call, which stays as it is so that its mentions do."""
    CANCEL = "cancel"
    CONFIRM_CANCEL = "confirm-cancel"


_LABELS_AND_STYLES = {
    CupAction.JOIN: (later("Join"), Style.SUCCESS),
    CupAction.LEAVE: (later("Leave"), Style.SECONDARY),
    CupAction.START: (later("Start"), Style.PRIMARY),
    CupAction.PLAY: (later("Play"), Style.SUCCESS),
    # Translators: a button: confirm that you are here for the final.
    CupAction.CHECK_IN: (later("Check in"), Style.SUCCESS),
    CupAction.CARD: (later("My rank"), Style.SECONDARY),
    CupAction.SHOW: (later("Refresh"), Style.SECONDARY),
    # Translators: a button under a message that mentions a cup's entrants.
    CupAction.ARRIVE: (later("Take me there"), Style.SUCCESS),
    CupAction.CANCEL: (later("Cancel"), Style.SECONDARY),
    CupAction.CONFIRM_CANCEL: (later("Cancel the cup"), Style.DANGER),
}


def cup_button(cup_id: int, action: CupAction, label: str = "") -> Button:
    """Return the button for an action, with its usual label unless another is given."""
    usual_label, style = _LABELS_AND_STYLES[action]
    return Button(f"{CUP_ROUTE}:{cup_id}:{action}", label or say(usual_label), style=style)


def play_division(cup_id: int) -> Button:
    """Return the Play button for those who have a division's run to come."""
    return cup_button(cup_id, CupAction.PLAY, say("Play your division"))


def parse_cup_button(custom_id: str) -> tuple[int, CupAction]:
    """Return the cup's id and the action in a button's id. Raises ValueError for an unknown one."""
    _, cup_id, action = custom_id.split(":")
    return int(cup_id), CupAction(action)
