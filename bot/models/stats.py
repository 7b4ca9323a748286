"""One member's record in one server."""

from dataclasses import dataclass

from bot.models.rankings import Standing
from game.modes import RaceSettings


@dataclass(frozen=True, slots=True)
class CategoryStats:
    settings: RaceSettings
    races: int
    wins: int
    beat_agent: int
    best_ms: int | None


@dataclass(frozen=True, slots=True)
class Stats:
    categories: list[CategoryStats]
    recent_places: list[int | None]
    """Oldest first; None for no finish."""
    rating: Standing | None
    dailies_finished: int
    streak: int
    hidden: bool
