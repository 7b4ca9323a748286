"""The one record that describes a kind of race. A feature writes one for each kind that it runs."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.language import later
from bot.models.results import RaceRecord, RacerRecord
from game.modes import Kind


@dataclass(frozen=True, slots=True)
class FormatButton:
    """A feature's button on a screen that all races share."""

    label: str
    custom_id: Callable[[int, int], str] | None = None
    """Makes its id from the race's id and the event's. Without one, it is the race's own Rematch."""
    stands_out: bool = True


@dataclass(frozen=True, slots=True)
class RaceFormat:
    """How a kind of race starts, which messages it is on, and what its screens say. The defaults are `/race`.

    How it is scored and titled goes with its stored `Kind`, as old results outlast any feature.
    Texts are marked with `later`, and translated where they are shown.
    """

    stored_as: tuple[Kind, ...]
    """The first is used unless the race's settings ask for another of these."""

    lobby_s: int = 20
    """How long people get to arrive. With 0 there is no lobby."""
    is_open: bool = True
    """Whether anyone may join, even late, and the first to come is its host."""
    has_countdown: bool = True
    """Without one, its first frame is the course."""

    is_private: bool = False
    """Whether its main message is one person's private board, with nothing beside it."""
    opens_in_place: bool = False
    """Whether that board replaces the private message that was tapped to start it, where there is one."""
    is_in_crowd: bool = False
    """Whether it is one of very many in a channel, and leaves the channel's edits to a standing message."""
    is_on_standing_message: bool = False
    """Whether it borrows a public message that is mostly idle. It then counts against no limit."""

    again: FormatButton = FormatButton(later("Rematch"))
    """The first button once it is over."""
    offer: FormatButton | None = None
    """Shown under the details of any public race, to play that course in this format."""
    cost_of_leaving: str = ""
    """Told to a racer who taps Leave, if it is not the usual loss."""
    how_to_stop: Callable[[], str] | None = None
    """Told to someone who may not stop it, in a chat that has no moderators."""
    if_not_stored: str = ""
    """What a board says when nothing is stored of its race, if that need not mean an interruption."""
    finish_sign: Callable[[RaceRecord, RacerRecord], str] | None = None
    """What a replay shows instead of a finisher's place."""

    @property
    def takes_channel(self) -> bool:
        """Whether it is the one public race that a channel can have at a time."""
        return not (self.is_private or self.is_on_standing_message)


ORDINARY_RACE = RaceFormat(stored_as=(Kind.RACE, Kind.RIVAL, Kind.HANDICAP))
