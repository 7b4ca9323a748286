"""What a racer is told in private after a race. Each follows up on their last tap, once that is answered."""

from contextlib import suppress

from bot.language import say, speaking
from bot.racing.session import Session
from bot.storage.database import Database, StorageError
from bot.storage.preferences import claim_rival_tip
from bot.views.words import too_quick

EASY_WIN = 0.75
"""At most this share of the agent's time."""


async def tell_if_too_quick(session: Session) -> None:
    """A shared result does not say why, as that would be an accusation. A private run says it itself."""
    for user_id, tap in session.finishing_taps.items():
        if (
            session.state.race.people[user_id].held_ms is not None
            and not session.settings.kind.is_private_run
        ):
            with speaking(tap.language):
                await tap.tell(too_quick(session.state.description.location.is_server))


async def tell_of_rival(database: Database, session: Session) -> None:
    """Once, to someone who beats Medium easily."""
    if not (
        session.finishing_taps
        and session.settings.kind.sets_records
        and session.settings.difficulty == "medium"
    ):
        return
    race = session.state.race
    easy_ms = EASY_WIN * (race.rival_time_ms() or race.deadline_ms)
    for user_id, tap in session.finishing_taps.items():
        if (race.people[user_id].time_ms or race.deadline_ms) > easy_ms or tap.expired:
            continue
        with suppress(StorageError), speaking(tap.language):  # another win will bring another chance
            if await claim_rival_tip(database, user_id, session.id):
                await tap.tell(
                    say("That was easy for you! Try `/race difficulty:rival`: it follows your level.")
                )
