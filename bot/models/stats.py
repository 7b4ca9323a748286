"""One member's record in one server."""

from dataclasses import dataclass, field

from bot.models.rankings import Standing
from game.modes import RaceSettings


@dataclass(frozen=True, slots=True)
class CategoryStats:
    settings: RaceSettings
    races: int
    wins: int
    beat_agent: int
    best_ms: int | None
    lost_to_agent: int = 0
    """A race that was cut short before the person or the agent finished is neither won nor lost."""


@dataclass(frozen=True, slots=True)
class Stats:
    categories: list[CategoryStats]
    recent_places: list[int | None]
    """Oldest first; None for no finish."""
    rating: Standing | None
    dailies_finished: int
    streak: int
    hidden: bool
    levels: dict[str, int] = field(default_factory=dict)
    """Against the rival, for each mode in which they have raced it."""
    handicap_races: int = 0
    """These and their wins are in none of the other figures."""
    handicap_wins: int = 0
    cups_played: int = 0
    """A cup's runs and its final are in none of the other figures."""
    cups_won: int = 0
    best_cup_place: int | None = None
    divisions_won: int = 0
    season: int = 1
    in_season: Standing | None = None
