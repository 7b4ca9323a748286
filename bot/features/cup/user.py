"""The person behind a command or a tap, for the parts of a cup that know no interaction."""

from typing import NamedTuple

from bot.models.description import Entrant


class CupUser(NamedTuple):
    """Someone who is using a cup, whether or not they have entered it."""

    user_id: int
    name: str
    interaction_id: int
    is_moderator: bool

    @property
    def entrant(self) -> Entrant:
        """The user as they would be entered in the cup."""
        return Entrant(self.user_id, self.name, entered_by=self.interaction_id)
