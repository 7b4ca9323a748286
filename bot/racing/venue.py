"""What a race is given to work with."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

from bot.models.description import Entrant, RaceDescription
from bot.models.places import Place
from bot.models.state import RaceState
from bot.storage.database import Database, StorageError
from bot.storage.form import starting_waits
from bot.storage.seats import preferred_seats
from bot.transport.reply import Reply
from bot.workers import Worker
from game.handicap import Waits
from game.modes import MODES, Kind, prepare_race
from game.race import Race

SEAT_WITHIN_S = 0.2
WAITS_WITHIN_S = 2.0


@dataclass(frozen=True, slots=True)
class Venue:
    database: Database
    worker: Worker

    async def prepare(self, description: RaceDescription) -> Race:
        recipe = description.settings, description.seed, description.layout, description.rival
        is_slow = MODES[description.settings.mode].slow_to_prepare and not (
            description.layout and description.rival
        )
        race = await self.worker.run(prepare_race, *recipe) if is_slow else prepare_race(*recipe)
        race.deadline_ms = description.time_limit_ms or race.deadline_ms
        return race

    async def entrant(self, reply: Reply) -> Entrant:
        return await self.entrant_in(reply.place, reply.user_id, reply.user_name)

    async def entrant_in(self, place: Place, user_id: int, name: str) -> Entrant:
        """A slow database may cost a person their usual animal, but does not hold up their tap."""
        seats: tuple[int, ...] = ()
        with suppress(StorageError, TimeoutError):
            async with asyncio.timeout(SEAT_WITHIN_S):
                seats = await preferred_seats(self.database, place.id, user_id)
        return Entrant(user_id, name, seats)

    async def waits(self, state: RaceState) -> Waits:
        """Without the database everyone starts together, as the countdown then shows."""
        place, settings = state.description.place, state.description.settings
        if settings.kind is Kind.HANDICAP:
            with suppress(StorageError, TimeoutError):
                async with asyncio.timeout(WAITS_WITHIN_S):
                    people, rival_ms = list(state.lobby.names), state.race.rival_time_ms()
                    return await starting_waits(self.database, place.id, settings, people, rival_ms)
        return Waits()
