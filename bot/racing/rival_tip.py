"""Someone who beats Medium easily is told, once and in private, that there is a rival at their level."""

from contextlib import suppress

from bot.language import say, speaking
from bot.racing.session import Session
from bot.storage.database import Database, StorageError
from bot.storage.preferences import claim_rival_tip
from game.modes import Kind

EASY_WIN = 0.75
"""At most this share of the agent's time."""


async def tell_of_rival(database: Database, session: Session) -> None:
    """To be called once the race's taps are answered, as the tip follows up on one."""
    if not (
        session.finishing_taps
        and session.settings.kind is Kind.RACE
        and session.settings.difficulty == "medium"
    ):
        return
    race = session.state.race
    easy_ms = EASY_WIN * (race.rival_time_ms() or race.deadline_ms)
    for user_id, tap in session.finishing_taps.items():
        if (race.people[user_id].time_ms or 0) > easy_ms or tap.expired:
            continue
        with suppress(StorageError), speaking(tap.language):  # another win will bring another chance
            if await claim_rival_tip(database, user_id, session.id):
                await tap.tell(
                    say("That was easy for you! Try `/race difficulty:rival`: it follows your level.")
                )
