"""The messages that call a cup's entrants when it begins."""

from collections.abc import Sequence
from functools import partial

from bot.features.cup.screens.buttons import CupAction, cup_button
from bot.language import say
from bot.views.frame import Drawing, Frame

MENTIONS_IN_A_MESSAGE = 80
"""As many as fit in 2,000 characters."""


def call_frames(cup_id: int, user_ids: Sequence[int]) -> list[Drawing]:
    """Return as many messages as it takes to mention these people."""
    starts = range(0, len(user_ids), MENTIONS_IN_A_MESSAGE)
    batches = [tuple(user_ids[start : start + MENTIONS_IN_A_MESSAGE]) for start in starts]
    return [partial(_call_frame, cup_id, batch) for batch in batches]


def _call_frame(cup_id: int, user_ids: tuple[int, ...]) -> Frame:
    mentions = " ".join(f"<@{user_id}>" for user_id in user_ids)
    row = (cup_button(cup_id, CupAction.ARRIVE),)
    return Frame(f"{say('🏆 The cup has begun!')}\n{mentions}", rows=(row,), mentions=user_ids)
