"""Who may start or cancel a cup."""

from bot.features.cup.user import CupUser
from bot.models.cups import CupState
from bot.models.refusals import Declined, RefusalReason

OFFER_TAKEOVER_S = 10 * 60
"""A takeover that is further off goes unmentioned, as the host has only just been there."""


def check_can_manage(state: CupState, user: CupUser, now: float) -> None:
    """Raise Declined unless the user may manage the cup.

    The host and moderators may. So may any entrant once the cup has stalled without its host, unless it is
    contested: anyone can become an entrant, even a loser who has just deleted their runs.
    """
    record = state.record
    if user.is_moderator or user.user_id == record.host_id:
        return
    if record.cup.starts_at:
        raise Declined(RefusalReason.NOT_A_MODERATOR)
    if user.user_id in record.cup.entrants and not record.cup.is_contested:
        awaited_until = record.cup.host_awaited_until(record.host_seen_at if record.host_id else None)
        if now >= awaited_until:
            return
        if record.host_id and now + OFFER_TAKEOVER_S >= awaited_until:
            raise Declined(RefusalReason.HOST_MAY_RETURN, awaited_until)
    if record.header.location.is_server:
        raise Declined(RefusalReason.NOT_HOST_OR_MODERATOR)
    raise Declined(RefusalReason.NOT_THE_HOST)


def check_can_cancel(state: CupState, user: CupUser, now: float) -> None:
    """Raise Declined unless the user may cancel the cup.

    Once it is contested, nobody who has played in it may, be they its host or a moderator.
    """
    cup = state.record.cup
    if cup.phase.has_champion:
        raise Declined(RefusalReason.CUP_IS_WON)
    if cup.is_contested and cup.has_played(user.user_id):
        raise Declined(RefusalReason.PLAYED_IN_THE_CUP)
    check_can_manage(state, user, now)


def only_organises(state: CupState, user: CupUser) -> bool:
    """Return whether the user is the host or a moderator, and has no stake in the cup."""
    is_in_charge = user.is_moderator or user.user_id == state.record.host_id
    return is_in_charge and not state.record.cup.has_played(user.user_id)


def can_cancel(state: CupState, user: CupUser, now: float) -> bool:
    """Return whether `check_can_cancel` would pass, so that a card offers only what works."""
    try:
        check_can_cancel(state, user, now)
    except Declined:
        return False
    return True
