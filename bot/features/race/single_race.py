"""A race that `/race` or Rematch has opened."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.core.changes import OpenEvents
from bot.models.description import RaceDescription
from bot.models.event import Event
from bot.models.results import RaceRecord, SaveResult
from bot.models.state import RaceState
from bot.racing.arena import Arena
from bot.racing.messages import EventMessages
from bot.racing.screens.protocols import Screens
from bot.racing.screens.race_screens import RaceScreens
from bot.racing.screens.unseen import UnseenScreens
from bot.racing.session import Session
from bot.storage.races import load_race


class OpenRace:
    """Runs one race, and keeps its screens true when stored results change."""

    def __init__(self, arena: Arena, events: OpenEvents, description: RaceDescription) -> None:
        self._arena = arena
        self._database = arena.database
        self._events = events
        self._description = description
        self._location_id = description.location.id
        self._reading = asyncio.Lock()

    async def run(self, messages: EventMessages) -> None:
        """Play to the end on these messages."""
        with self._events.watching(self._location_id, partial(self._show_change, messages)):
            await self._play_all(messages)

    async def _play_all(self, messages: EventMessages) -> None:
        await self._play(messages, RaceScreens)

    async def _play(self, messages: EventMessages, screens: Callable[[RaceState], Screens]) -> Session:
        return await self._arena.play(
            self._description, messages, self._save, partial(UnseenScreens, screens)
        )

    async def _save(self, _state: RaceState, record: RaceRecord) -> SaveResult:
        return await self._arena.save(record)

    async def _show_change(self, messages: EventMessages) -> None:
        await self._reload_event()
        messages.refresh(urgent=True)

    async def _reload_event(self) -> None:
        async with self._reading:
            session = self._arena.sessions.get(self._description.id)
            event = await self._read(session.state.event if session else self._description.event)
            if session:
                session.update_event(replace(session.state.event, expected=event.expected, tally=event.tally))

    async def _read(self, event: Event) -> Event:
        """The event as the database has it now."""
        if not (event.follows and event.expected):
            return event
        last = await load_race(self._database, self._location_id, event.follows)
        stored = {racer.user_id for racer in last.racers} if last else set()
        return replace(event, expected={one: name for one, name in event.expected.items() if one in stored})
