"""Why storage or an event would not do something. `bot/views/refusals.py` has the words for it."""

from collections.abc import Sequence
from enum import Enum

from bot.errors import Refusal


class RefusalReason(Enum):
    """The rule that an action would have broken."""

    TOO_OLD_TO_VOID = "too old to void"
    TOO_OLD_TO_RESTORE = "too old to restore"
    ATTEMPT_SPENT = "had your attempt"
    TOO_MANY_OPEN = "too many open"
    TOO_MANY_CHALLENGES = "too many challenges"
    TOO_FEW_ENTRANTS = "too few entrants"
    NOT_QUALIFIED = "not qualified"
    NOT_THE_HOST = "not the host"
    NOT_HOST_OR_MODERATOR = "not the host or a moderator"
    NOT_A_MODERATOR = "not a moderator"
    CUP_IS_WON = "the cup is won"
    HOST_MAY_RETURN = "the host may return"
    PLAYED_IN_THE_CUP = "played in the cup"


class Declined(Refusal):
    """A refusal that has a reason, and no words yet."""

    def __init__(self, reason: RefusalReason, figure: int = 0, channel_ids: Sequence[int] = ()) -> None:
        """The figure is the limit that was met, or the time at which the refusal ends.

        The channels are where its cause can be ended.
        """
        super().__init__(reason.value)
        self.reason = reason
        self.figure = figure
        self.channel_ids = channel_ids
