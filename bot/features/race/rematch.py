"""A race and its rematches, with their tally of wins."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from bot.features.race.single_race import OpenRace
from bot.models.description import RaceDescription
from bot.models.event import Event
from bot.models.results import RaceRecord, SaveResult
from bot.models.state import RaceState
from bot.racing.race_setup import LOOK_UP_WITHIN_S
from bot.storage.database import Database, StorageError
from bot.storage.races import event_wins, load_event, load_race
from bot.tasks import unix_now

TALLY_LAPSES_AFTER_S = 3600


class OpenChain(OpenRace):
    """Runs a rematch that adds to the tally of the races before it."""

    async def _save(self, state: RaceState, record: RaceRecord) -> SaveResult:
        save_result = await super()._save(state, record)
        if record.outcome:
            await self._reload_event()
        return save_result

    async def _read(self, event: Event) -> Event:
        tally = await event_wins(self._database, self._location_id, event.id or self._description.id)
        return replace(await super()._read(event), tally=tally)


async def as_rematch(
    database: Database, description: RaceDescription, last_race_id: int, event_id: int
) -> RaceDescription:
    """Make a race expect the last one's people and carry on its tally, as far as the database answers."""
    location_id = description.location.id
    event = replace(description.event, follows=last_race_id)
    with suppress(StorageError, TimeoutError):
        async with asyncio.timeout(LOOK_UP_WITHIN_S):
            if last := await _last_stored(database, location_id, last_race_id, event_id):
                named = [one for one in last.racers if not one.is_anonymous]
                expected = {one.user_id: one.name for one in named if one.user_id}
                event = replace(event, follows=last.header.id, expected=expected)
                if _carries_tally(event, last):
                    chain_id = last.header.event_id or last.header.id
                    tally = await event_wins(database, location_id, chain_id)
                    event = replace(event, id=chain_id, tally=tally)
    return replace(description, event=event)


async def _last_stored(
    database: Database, location_id: int, race_id: int, event_id: int
) -> RaceRecord | None:
    """The race, or the latest of its event if the bot was killed before any of it was stored."""
    if record := await load_race(database, location_id, race_id):
        return record
    earlier = await load_event(database, location_id, event_id) if event_id else []
    return earlier[-1] if earlier else None


def _carries_tally(event: Event, last: RaceRecord) -> bool:
    return event.rounds == 1 and unix_now() - last.header.started_at < TALLY_LAPSES_AFTER_S
