"""A series: several rounds on the same messages, each a race of its own."""

import asyncio
import secrets
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.core.changes import OpenEvents
from bot.features.race.scorecard import Round, Scorecard
from bot.features.race.series_screens import SeriesScreens
from bot.features.race.single_race import OpenRace
from bot.models.description import Entrant, RaceDescription
from bot.models.event import Event
from bot.models.results import RaceRecord, SaveResult
from bot.models.state import RaceState
from bot.racing.arena import Arena
from bot.racing.messages import EventMessages
from bot.storage.database import StorageError
from bot.storage.races import load_event
from game.modes import ALL_MODES

PAUSE_S = 5
"""The lobby between rounds, which the last round's racers are in already."""
SAVE_WAIT_S = 0.5
SPARE_TOKEN_LIFE_S = 120
"""For the pause and the countdown before a round, and the last frame after it."""


class OpenSeries(OpenRace):
    """Runs one round after another, while anybody stays for the next."""

    def __init__(self, arena: Arena, events: OpenEvents, description: RaceDescription) -> None:
        super().__init__(arena, events, description)
        self._id = description.id
        self._saved: set[int] = set()
        self._stored: dict[int, RaceRecord | None] = {}

    async def _play_all(self, messages: EventMessages) -> None:
        earlier: tuple[Round, ...] = ()
        longest_s = ALL_MODES[self._description.settings.mode].limits.total_ms / 1000
        while True:
            session = await self._play(messages, partial(SeriesScreens, Scorecard(earlier, self._stored)))
            state = session.state
            if state.staying:
                with suppress(TimeoutError):
                    await asyncio.wait_for(session.saved(), SAVE_WAIT_S)
                await messages.keep_writable(longest_s + SPARE_TOKEN_LIFE_S)
            if not (state.staying and state.record):  # the save may have found them deleted
                return
            earlier += (Round(state.record, state.receipt),)
            self._description = await self._next_round(state)

    async def _next_round(self, state: RaceState) -> RaceDescription:
        last = state.description
        staying = [state.lobby.players[user_id] for user_id in state.staying]
        entrants = [
            Entrant(one.user_id, one.name, (one.seat,), one.entered_by, one.reads_text) for one in staying
        ]
        short_lobby = replace(last.event.format, lobby_s=PAUSE_S)
        event = Event(short_lobby, self._id, last.event.round + 1, last.event.rounds)
        next_round = replace(last, seed=secrets.randbits(63), entrants=tuple(entrants), event=event)
        with suppress(StorageError):  # the level then stays as it was
            next_round = await self._arena.race_setup.at_hosts_level(next_round)
        return replace(next_round, id=self._arena.new_id())

    async def _save(self, state: RaceState, record: RaceRecord) -> SaveResult:
        save_result = await super()._save(state, record)
        if record.outcome:
            self._saved.add(record.header.id)
            await self._reload_event()
        return save_result

    async def _read(self, event: Event) -> Event:
        saved = list(self._saved)
        counted = {
            one.header.id: one for one in await load_event(self._database, self._location_id, self._id)
        }
        self._stored.update((race_id, counted.get(race_id)) for race_id in saved)
        return await super()._read(event)
