"""How fast and how well the agent plays."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

DEFAULT_DIFFICULTY = "medium"


@dataclass(frozen=True, slots=True)
class Difficulty:
    label: str
    description: str
    move_delay_ms: int
    start_delay_ms: int
    mistake_rate: float
    hesitate_rate: float


DIFFICULTY_SETTINGS: Mapping[str, Difficulty] = MappingProxyType(
    {
        "easy": Difficulty("Easy", "Dawdles and often wanders off.", 1150, 1600, 0.42, 0.20),
        "medium": Difficulty("Medium", "Steady, with the odd wrong turn.", 780, 900, 0.18, 0.08),
        "hard": Difficulty("Hard", "Fast, and never takes a wrong turn.", 470, 350, 0, 0),
    }
)


def difficulty_key(name: str) -> str:
    """The key in `DIFFICULTY_SETTINGS` for a name; an unknown name means medium."""
    key = name.strip().lower()
    return key if key in DIFFICULTY_SETTINGS else DEFAULT_DIFFICULTY
