"""A cup's final: one race for those who have checked in, on the cup's own message."""

import secrets
from collections.abc import Callable

from bot.features.cup.formats import CUP_FINAL
from bot.features.cup.rows import CupRows
from bot.features.cup.screens.final import FinalScreens
from bot.models.cups import CupState
from bot.models.description import Entrant, RaceDescription
from bot.models.event import Event
from bot.models.placings import title_holder
from bot.models.results import RaceRecord, SaveResult
from bot.models.state import RaceState
from bot.racing.arena import Arena
from bot.racing.messages import EventMessages
from bot.storage.cup_finals import begin_final, save_final
from game.divisions import deal


async def play_final(
    arena: Arena, cup: CupState, rows: CupRows, messages: EventMessages, on_begun: Callable[[], None]
) -> None:
    """Race the final, and return once it is saved, with or without a champion."""

    async def save(state: RaceState, race: RaceRecord) -> SaveResult:
        return await save_final(arena.database, header.id, race, _champion_of(state, race))

    def begin(state: RaceState) -> FinalScreens:
        cup.final = state
        on_begun()
        return FinalScreens(cup, state)

    record = cup.record
    header = record.header
    race_id = arena.new_id()
    cup.finalists = frozenset(record.cup.finalists)
    entrants = (Entrant(one, record.names[one], (), record.entered_by[one]) for one in record.cup.finalists)
    seated = [await arena.race_setup.seated(header.location, entrant) for entrant in entrants]
    divisions = deal([score.racer for score in record.cup.standings], record.cup.finalists)
    if not await begin_final(arena.database, header.id, race_id, divisions):
        return
    await rows.reload()
    finalists = tuple(one for one in seated if one.user_id in cup.record.names)  # not deleted meanwhile
    if finalists:
        seed = secrets.randbits(63)
        event = Event(CUP_FINAL, header.id)
        description = RaceDescription(race_id, header.location, header.settings, seed, finalists, event)
        session = await arena.play(description, messages, save, begin)
        await session.saved()


def _champion_of(state: RaceState, record: RaceRecord) -> int | None:
    """Return the final's champion. Coming closest wins nothing if the others had no fair chance to finish."""
    is_home = any(racer.user_id and racer.place for racer in record.racers)
    return title_holder(record) if is_home or not state.cut_short else None
