"""A season's table, as it is shown."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.models.rankings import PAGE_SIZE, Ranking, Standing
from game.season import SeasonScore, Turn


@dataclass(frozen=True, slots=True)
class Season:
    turn: Turn
    """Its latest cup."""
    seasons: int
    """How many the location has begun."""
    is_over: bool
    table: Sequence[SeasonScore]
    names: Mapping[int, str]

    @property
    def champions(self) -> tuple[str, ...]:
        return tuple(self.names[one.user_id] for one in self.table if one.rank == 1 and self.is_over)

    def ranking(self, viewer_id: int, page: int = 0) -> Ranking:
        lines = [Standing(one.rank, one.user_id, self.names[one.user_id], one.points) for one in self.table]
        own = next((one for one in lines if one.user_id == viewer_id), None)
        return Ranking(lines[page * PAGE_SIZE :][:PAGE_SIZE], own, len(lines))
