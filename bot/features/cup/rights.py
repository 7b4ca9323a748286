"""Who may start or cancel a cup."""

from typing import NamedTuple

from bot.models.cups import CupState
from bot.models.description import Entrant
from bot.models.refusals import Declined, RefusalReason

OFFER_TAKEOVER_S = 10 * 60
"""A takeover that is further off goes unmentioned, as the host has only just been there."""


class Asker(NamedTuple):
    user_id: int
    name: str
    interaction_id: int
    is_moderator: bool

    @property
    def entrant(self) -> Entrant:
        return Entrant(self.user_id, self.name, entered_by=self.interaction_id)


def bar_to_organising(state: CupState, asker: Asker, now: float) -> Declined | None:
    """The host and moderators may, and so may any entrant once the cup has stalled without its host."""
    record = state.record
    if asker.is_moderator or asker.user_id == record.host_id:
        return None
    if record.cup.starts_at:
        return Declined(RefusalReason.NOT_A_MODERATOR)
    awaited_until = record.cup.host_awaited_until(record.host_seen_at if record.host_id else None)
    may_take_over = asker.user_id in record.cup.entrants and not state.in_final
    if may_take_over and now >= awaited_until:
        return None
    if may_take_over and record.host_id and now + OFFER_TAKEOVER_S >= awaited_until:
        return Declined(RefusalReason.HOST_MAY_RETURN, awaited_until)
    return Declined(
        RefusalReason.NOT_HOST_OR_MODERATOR
        if record.header.location.is_server
        else RefusalReason.NOT_THE_HOST
    )


def bar_to_cancelling(state: CupState, asker: Asker, now: float) -> Declined | None:
    if state.record.cup.phase.has_champion:
        return Declined(RefusalReason.CUP_IS_WON)
    if bar := bar_to_organising(state, asker, now):
        return bar
    return Declined(RefusalReason.RACING_IN_THE_FINAL) if asker.user_id in state.finalists else None
