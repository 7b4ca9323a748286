"""A challenge: a course, with its best times and a ghost."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.models.locations import Location
from game.course import Input, RivalMove
from game.modes import RaceSettings
from game.race import GHOST_SEAT, Rival

MOST_PER_PERSON = 10
MOST_PER_LOCATION = 100
LAPSES_AFTER_DAYS = 14
"""Without a run."""
TIMES_SHOWN = 5
NO_AUTHOR = 0


@dataclass(frozen=True, slots=True)
class Challenge:
    """A course that someone has set for others to run."""

    id: int
    location: Location
    author_id: int
    """`NO_AUTHOR` once they have given it up, or deleted their data."""
    author: str
    """Empty if they are hidden or gone."""
    settings: RaceSettings
    seed: int
    layout: str
    from_race: int | None = None
    from_file: bool = False
    agent_inputs: tuple[Input, ...] = ()


class BestTime(NamedTuple):
    """One person's quickest run on a challenge."""

    rank: int
    user_id: int
    name: str
    time_ms: int
    is_first_try: bool


class ChallengeCard(NamedTuple):
    """A challenge with the times that its card shows."""

    challenge: Challenge
    times: tuple[BestTime, ...]
    """The leaders', and those of anyone else who was asked for, best first."""
    best_inputs: tuple[Input, ...]

    @property
    def ghost(self) -> Rival:
        """The quickest run, be it a person's or the agent's."""
        by_agent = self.challenge.agent_inputs
        best = self.best_inputs
        if by_agent and not (best and best[-1].at_ms < by_agent[-1].at_ms):
            return Rival([RivalMove(*given) for given in by_agent])
        name = self.times[0].name if self.times else ""
        return Rival(
            [RivalMove(*given) for given in best], name, GHOST_SEAT, self.challenge.settings.controls
        )
