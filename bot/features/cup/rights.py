"""Who may start or cancel a cup."""

from bot.features.cup.user import CupUser
from bot.models.cups import CupState
from bot.models.refusals import Declined, RefusalReason

OFFER_TAKEOVER_S = 10 * 60
"""A takeover that is further off goes unmentioned, as the host has only just been there."""


def check_can_manage(state: CupState, user: CupUser, now: float) -> None:
    """Raise Declined unless the user may manage the cup.

    The host and moderators may, and so may any entrant once the cup has stalled without its host.
    """
    record = state.record
    if user.is_moderator or user.user_id == record.host_id:
        return
    if record.cup.starts_at:
        raise Declined(RefusalReason.NOT_A_MODERATOR)
    if user.user_id in record.cup.entrants and not state.in_final:
        awaited_until = record.cup.host_awaited_until(record.host_seen_at if record.host_id else None)
        if now >= awaited_until:
            return
        if record.host_id and now + OFFER_TAKEOVER_S >= awaited_until:
            raise Declined(RefusalReason.HOST_MAY_RETURN, awaited_until)
    if record.header.location.is_server:
        raise Declined(RefusalReason.NOT_HOST_OR_MODERATOR)
    raise Declined(RefusalReason.NOT_THE_HOST)


def check_can_cancel(state: CupState, user: CupUser, now: float) -> None:
    """Raise Declined unless the user may cancel the cup."""
    if state.record.cup.phase.has_champion:
        raise Declined(RefusalReason.CUP_IS_WON)
    check_can_manage(state, user, now)
    if user.user_id in state.finalists:
        raise Declined(RefusalReason.RACING_IN_THE_FINAL)


def can_cancel(state: CupState, user: CupUser, now: float) -> bool:
    """Return whether `check_can_cancel` would pass, so that a card offers only what works."""
    try:
        check_can_cancel(state, user, now)
    except Declined:
        return False
    return True
