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
    """Makes courses, and looks up what the database knows of those who enter."""

    database: Database
    worker: Worker

    async def prepare(self, description: RaceDescription) -> Race:
        """Make a timed race's course and its agent's moves, in a worker if that is slow."""
        settings = description.settings
        layout = description.layout
        rival = description.rival
        if MODES[settings.mode].slow_to_prepare and not (layout and rival):
            race = await self.worker.run(prepare_race, settings, description.seed, layout, rival)
        else:
            race = prepare_race(settings, description.seed, layout, rival)
        race.set_time_limit(description.time_limit_ms or race.deadline_ms)
        race.quickest_pace_ms = QUICKEST_PACE_MS
        return race

    async def new_layout(self, mode: str, seed: int) -> str:
        """Make a course alone, in a worker if that is slow."""
        is_slow = MODES[mode].slow_to_prepare
        return await self.worker.run(new_layout, mode, seed) if is_slow else new_layout(mode, seed)

    async def entrant(self, reply: Reply) -> Entrant:
        """Describe the person behind an interaction as an entrant."""
        return await self.seated(reply.location, Entrant(reply.user_id, reply.user_name, entered_by=reply.id))

    async def seated(self, location: Location, entrant: Entrant) -> Entrant:
        """Add an entrant's usual animals and kind of board. A slow database is not waited for."""
        with suppress(StorageError, TimeoutError):
            async with asyncio.timeout(SEAT_WITHIN_S):
                entrant = entrant._replace(reads_text=await has_text_board(self.database, entrant.user_id))
                entrant = entrant._replace(
                    seats=await preferred_seats(self.database, location.id, entrant.user_id)
                )
        return entrant

    async def reads_text(self, user_id: int, within_s: float = LOOK_UP_WITHIN_S) -> bool | None:
        """Tell whether someone has the text board, or None if the database does not say in time."""
        with suppress(StorageError, TimeoutError):
            async with asyncio.timeout(within_s):
                return await has_text_board(self.database, user_id)
        return None

    async def at_hosts_level(self, description: RaceDescription) -> RaceDescription:
        """Set a race against the rival to the level that its host has reached. Raises StorageError."""
        settings = description.settings
        host = description.entrants[0]
        if level_of(settings.difficulty) is None:
            return description
        try:
            async with asyncio.timeout(LOOK_UP_WITHIN_S):
                level = await rival_level(self.database, description.location.id, host.user_id, settings.mode)
        except TimeoutError:
            raise StorageError("no answer in time") from None
        return replace(description, settings=replace(settings, difficulty=level_key(level)))

    async def waits(self, state: RaceState) -> Waits:
        """Work out a handicap's waits. Without the database all start together, as the countdown shows."""
        location = state.description.location
        settings = state.description.settings
        if settings.kind.has_handicap:
            with suppress(StorageError, TimeoutError):
                async with asyncio.timeout(WAITS_WITHIN_S):
                    people = list(state.lobby.players)
                    rival_ms = state.race.rival_time_ms()
                    return await starting_waits(self.database, location.id, settings, people, rival_ms)
        return Waits()
