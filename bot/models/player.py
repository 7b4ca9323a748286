"""All that a race knows about one person, apart from their moves, which belong to its match."""

from dataclasses import dataclass
from typing import NamedTuple, Protocol


class Question(NamedTuple):
    """A costly tap that waits for a second one."""

    action: str
    asked_at: float
    """On the event loop's clock."""


class AnsweredTap(Protocol):
    """A tap that has had its answer, and can still be followed by a private note."""

    @property
    def language(self) -> str: ...

    @property
    def expired(self) -> bool: ...

    async def tell(self, text: str) -> bool: ...


@dataclass(eq=False, slots=True)
class Player:
    """One person in one race. The record stays when they leave, as their private board does."""

    user_id: int
    name: str = ""
    seat: int = 0
    """Their animal. It is 0 for someone who has never joined, such as a moderator who taps Stop."""
    entered_by: int = 0
    """The id of the interaction with which they entered."""
    reads_text: bool = False
    """Whether their private board is in words."""
    is_shifted: bool = False
    """Whether their next arrow does something else, such as dig."""
    question: Question | None = None
    latest_tap_id: int | None = None
    finishing_tap: AnsweredTap | None = None
    """Their latest tap since they got home."""
