"""Leaderboards as they are asked for and answered."""

from dataclasses import dataclass
from enum import StrEnum

from game.modes import RaceSettings

PAGE_SIZE = 5


@dataclass(frozen=True, slots=True)
class Standing:
    rank: int
    """Equal scores share a rank, and the next rank skips them: 1, 2, 2, 4."""
    user_id: int
    name: str
    score: int


@dataclass(frozen=True, slots=True)
class Ranking:
    page: list[Standing]
    own: Standing | None
    total: int


class Leaderboard(StrEnum):
    """The leaderboards besides those that each mode has."""

    RATING = "rating"
    DAILY = "daily"
    CUPS = "cups"
    SEASON = "season"


@dataclass(frozen=True, slots=True)
class RivalLeaderboard:
    mode: str


AnyLeaderboard = Leaderboard | RaceSettings | RivalLeaderboard


@dataclass(frozen=True, slots=True)
class LeaderboardChoice:
    """The page of a leaderboard that someone has asked for."""

    leaderboard: AnyLeaderboard
    this_month: bool = False
    page: int = 0
    season: int = 0
    """In place of the period, on the season's leaderboard. 0 is the latest."""
