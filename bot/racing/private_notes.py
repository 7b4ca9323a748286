"""What a racer is told in private after a race. Each follows up on their last tap, once that is answered."""

from collections.abc import Callable
from contextlib import suppress

from bot.language import say, speaking
from bot.models.player import AnsweredTap
from bot.models.state import RaceState
from bot.storage.database import Database, StorageError
from bot.storage.preferences import claim_rival_tip
from bot.views.words import too_quick
from game.race import Racer

EASY_WIN = 0.75
"""At most this share of the agent's time."""


async def tell_if_too_quick(state: RaceState) -> None:
    """Tell racers why their run was held. A shared result does not, as that would be an accusation."""
    if state.description.settings.kind.is_private_run:  # its own board says so
        return
    for racer, tap in _finishing_taps(state):
        if racer.held_ms is not None:
            with speaking(tap.language):
                await tap.tell(too_quick(state.description.location.is_server))


async def tell_of_rival(database: Database, state: RaceState, is_newest: Callable[[], bool]) -> None:
    """Suggest the rival, once, to someone who beats Medium easily.

    Under a newer race the tip would push that one's arrows up, so it then waits for another win.
    """
    settings = state.description.settings
    finishing_taps = _finishing_taps(state)
    if not (finishing_taps and settings.kind.sets_records and settings.difficulty == "medium"):
        return
    race = state.race
    easy_ms = EASY_WIN * (race.rival_time_ms() or race.deadline_ms)
    for racer, tap in finishing_taps:
        if not racer.user_id or (racer.time_ms or race.deadline_ms) > easy_ms or tap.expired:
            continue
        with suppress(StorageError), speaking(tap.language):  # another win will bring another chance
            if is_newest() and await claim_rival_tip(database, racer.user_id, state.description.id):
                await tap.tell(
                    say("That was easy for you! Try `/race difficulty:rival`: it follows your level.")
                )


def _finishing_taps(state: RaceState) -> list[tuple[Racer, AnsweredTap]]:
    return [
        (state.race.people[player.user_id], player.finishing_tap)
        for player in state.lobby.everyone
        if player.finishing_tap
    ]
