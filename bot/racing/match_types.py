"""Which match a mode is played as, and which screens show it."""

from collections.abc import Awaitable, Callable, Mapping
from typing import NamedTuple, Protocol

from bot.models.description import RaceDescription
from bot.models.match import Match
from bot.models.state import RaceState
from bot.models.timed_match import TimedMatch
from bot.racing.screens.protocols import MatchScreens, Screens
from bot.racing.screens.text_screens import TextScreens
from bot.racing.screens.timed_screens import TimedScreens
from game.modes import MODES
from game.race import Race


class RaceMaker(Protocol):
    """Makes a course and the agent's moves, in a worker process if that is slow."""

    async def prepare(self, description: RaceDescription) -> Race: ...


class MatchType(NamedTuple):
    """All that differs between ways of playing. The lobby, the messages and the saving are shared."""

    prepare: Callable[[RaceMaker, RaceDescription], Awaitable[Match]]
    """Makes a match with nobody in it, while the lobby fills."""
    screens: Callable[[RaceState], MatchScreens]
    text_screens: Callable[[Screens, RaceState], Screens]
    """Puts the private boards of those who read text into words."""


async def _prepare_timed(maker: RaceMaker, description: RaceDescription) -> Match:
    race = await maker.prepare(description)
    return TimedMatch(race, MODES[description.settings.mode])


TIMED = MatchType(_prepare_timed, TimedScreens, TextScreens)

MATCH_TYPES: Mapping[str, MatchType] = dict.fromkeys(MODES, TIMED)
"""By mode."""
