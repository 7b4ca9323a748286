"""Leaderboards as they are asked for and answered."""

from dataclasses import dataclass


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
