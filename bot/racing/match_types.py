"""Which match a mode is played as, and which screens show it."""

from collections.abc import Awaitable, Callable, Mapping
from typing import NamedTuple, Protocol

from bot.language import later
from bot.models.description import RaceDescription
from bot.models.match import Match
from bot.models.state import RaceState
from bot.models.timed_match import TimedMatch
from bot.modes.hunt.match import HuntMatch
from bot.racing.screens.hunt_screens import HuntScreens
from bot.racing.screens.hunt_text_screens import HuntTextScreens
from bot.racing.screens.protocols import MatchScreens, Screens
from bot.racing.screens.text_screens import TextScreens
from bot.racing.screens.timed_screens import TimedScreens
from game.hunt import HUNT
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
    if_not_stored: str = ""
    """Added to the board of an interrupted race of which nothing is stored. It is marked with `later`."""


async def _prepare_timed(maker: RaceMaker, description: RaceDescription) -> Match:
    race = await maker.prepare(description)
    return TimedMatch(race, MODES[description.settings.mode])


async def _prepare_hunt(_maker: RaceMaker, description: RaceDescription) -> Match:
    return HuntMatch(description.settings.difficulty, description.seed)


TIMED = MatchType(_prepare_timed, TimedScreens, TextScreens)
IN_TURNS = MatchType(
    _prepare_hunt,
    HuntScreens,
    HuntTextScreens,
    if_not_stored=later("A hunt is saved when it ends, so nothing of this one was kept."),
)

MATCH_TYPES: Mapping[str, MatchType] = dict.fromkeys(MODES, TIMED) | {HUNT: IN_TURNS}
"""By mode."""
