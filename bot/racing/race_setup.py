"""What a race is given to work with."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.models.description import Entrant, RaceDescription
from bot.models.locations import Location
from bot.models.state import RaceState
from bot.storage.database import Database, StorageError
from bot.storage.form import starting_waits
from bot.storage.ladder import rival_level
from bot.storage.preferences import has_text_board
from bot.storage.seats import preferred_seats
from bot.transport.reply import Reply
from bot.workers import Worker
from game.handicap import Waits
from game.ladder import level_key, level_of
from game.modes import MODES, new_layout, prepare_race
from game.race import QUICKEST_PACE_MS, Race

SEAT_WITHIN_S = 0.2
LOOK_UP_WITHIN_S = 1.0
WAITS_WITHIN_S = 2.0


@dataclass(frozen=True, slots=True)
class RaceSetup:
    database: Database
    worker: Worker

    async def prepare(self, description: RaceDescription) -> Race:
        recipe = description.settings, description.seed, description.layout, description.rival
        is_slow = MODES[description.settings.mode].slow_to_prepare and not (
            description.layout and description.rival
        )
        race = await self.worker.run(prepare_race, *recipe) if is_slow else prepare_race(*recipe)
        race.set_time_limit(description.time_limit_ms or race.deadline_ms)
        race.quickest_pace_ms = QUICKEST_PACE_MS
        return race

    async def new_layout(self, mode: str, seed: int) -> str:
        is_slow = MODES[mode].slow_to_prepare
        return await self.worker.run(new_layout, mode, seed) if is_slow else new_layout(mode, seed)

    async def entrant(self, reply: Reply) -> Entrant:
        return await self.seated(reply.location, Entrant(reply.user_id, reply.user_name, entered_by=reply.id))

    async def seated(self, location: Location, entrant: Entrant) -> Entrant:
        """A slow database may cost a person their usual animal, but does not hold up their tap."""
        with suppress(StorageError, TimeoutError):
            async with asyncio.timeout(SEAT_WITHIN_S):
                entrant = entrant._replace(reads_text=await has_text_board(self.database, entrant.user_id))
                entrant = entrant._replace(
                    seats=await preferred_seats(self.database, location.id, entrant.user_id)
                )
        return entrant

    async def reads_text(self, user_id: int, within_s: float = LOOK_UP_WITHIN_S) -> bool | None:
        """None if the database does not say in time."""
        with suppress(StorageError, TimeoutError):
            async with asyncio.timeout(within_s):
                return await has_text_board(self.database, user_id)
        return None

    async def at_hosts_level(self, description: RaceDescription) -> RaceDescription:
        """A race against a level of the rival's is set to the one that its host has reached."""
        settings, host = description.settings, description.entrants[0]
        if level_of(settings.difficulty) is None:
            return description
        try:
            async with asyncio.timeout(LOOK_UP_WITHIN_S):
                level = await rival_level(self.database, description.location.id, host.user_id, settings.mode)
        except TimeoutError:
            raise StorageError("no answer in time") from None
        return replace(description, settings=replace(settings, difficulty=level_key(level)))

    async def waits(self, state: RaceState) -> Waits:
        """Without the database everyone starts together, as the countdown then shows."""
        location, settings = state.description.location, state.description.settings
        if settings.kind.has_handicap:
            with suppress(StorageError, TimeoutError):
                async with asyncio.timeout(WAITS_WITHIN_S):
                    people, rival_ms = list(state.lobby.players), state.race.rival_time_ms()
                    return await starting_waits(self.database, location.id, settings, people, rival_ms)
        return Waits()
