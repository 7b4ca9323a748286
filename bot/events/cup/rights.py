"""Who may start or cancel a cup."""

from typing import NamedTuple

from bot.models.cups import CupRecord, CupState
from bot.models.description import Entrant
from bot.models.refusals import Declined, Ground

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


def bar_to_organising(record: CupRecord, asker: Asker, now: float) -> Declined | None:
    """The host and moderators may, and so may any entrant once the host is gone."""
    if asker.is_moderator or asker.user_id == record.host_id:
        return None
    awaited_until = record.cup.host_awaited_until(record.host_seen_at) if record.host_id else now
    if asker.user_id not in record.cup.entrants or awaited_until > now + OFFER_TAKEOVER_S:
        return Declined(
            Ground.NOT_HOST_OR_MODERATOR if record.header.place.is_server else Ground.NOT_THE_HOST
        )
    return Declined(Ground.HOST_MAY_RETURN, int(awaited_until)) if now < awaited_until else None


def bar_to_cancelling(state: CupState, asker: Asker, now: float) -> Declined | None:
    if bar := bar_to_organising(state.record, asker, now):
        return bar
    return Declined(Ground.RACING_IN_THE_FINAL) if asker.user_id in state.finalists else None
