"""A race's lobby: it seats people as they come, and prepares the match meanwhile."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from bot.models.description import Entrant, with_handicap
from bot.models.match import Match
from bot.models.player import Player
from bot.models.state import RaceState
from bot.racing.match_types import MATCH_TYPES
from bot.racing.messages import EventMessages
from bot.racing.race_setup import RaceSetup
from bot.racing.screens.hidden import blank_for
from bot.storage.database import StorageError
from bot.tasks import Sleeper, now
from game.ladder import level_of

LOOK_AGAIN_AFTER_S = 10


class Gathering:
    """Lets people into a race, and keeps its lobby open until its time is up or its host starts it."""

    def __init__(
        self, state: RaceState, messages: EventMessages, race_setup: RaceSetup, sleeper: Sleeper
    ) -> None:
        """Whoever ends the race must wake `sleeper`."""
        self._state = state
        self._messages = messages
        self._race_setup = race_setup
        self._sleeper = sleeper
        self.start_asked = not state.event.format.lobby_s
        self._look_ups: list[asyncio.Task[None]] = []
        self._preparing: asyncio.Task[Match] | None = None
        for entrant in state.description.entrants:
            self.join(entrant)
        self._charge_the_host()

    async def run(self) -> None:
        """Wait until the lobby has closed and the countdown can begin, or the race is called off."""
        state = self._state
        lobby_s = state.event.format.lobby_s
        self._preparing = self._messages.tasks.spawn(self._prepare())
        if not self.start_asked:
            await self._sleeper.until(now() + lobby_s)
        self.start_asked = True
        if self._countdown_needs_match:
            await self.await_match()
        if not state.over:
            state.waits = await self._race_setup.waits(state)
        if self._look_ups and not state.event.format.has_countdown:  # the first frame is the course
            await asyncio.wait(self._look_ups)

    async def await_match(self) -> None:
        """Wait until the match is ready, and put it in the state, unless the race is called off first."""
        assert self._preparing
        if not self._preparing.done():  # at any other time the wake would cut a second of the countdown short
            self._preparing.add_done_callback(lambda _: self._sleeper.wake())
        while not (self._preparing.done() or self._state.over):
            await self._sleeper.until(now() + LOOK_AGAIN_AFTER_S)
        if not self._state.over:
            self._state.match = self._preparing.result()

    def join(self, entrant: Entrant) -> None:
        """Seat someone, before the start or after it. Raises RaceFull.

        Someone who has left a race that is under way stays out.
        """
        state = self._state
        player = state.lobby.player(entrant.user_id)
        player.name = entrant.name
        if not state.involves(player.user_id):  # coming back to a race does not enter it anew
            player.entered_by = entrant.entered_by
        if entrant.reads_text:
            player.reads_text = True
        seat = self._best_free_seat(entrant)
        if state.under_way:
            seat = state.match.join_late(player, seat)
            if seat is None:
                return
        state.lobby.join(player, seat)
        if entrant.reads_text is None:
            self._look_ups.append(self._messages.tasks.spawn(self._look_up_text_board(player)))
        if state.event.expected and state.event.expected.keys() <= state.lobby.players.keys():
            self.start()

    def leave(self, user_id: int) -> None:
        """Free someone's seat. A host's role passes on, and the rival's level follows it."""
        self._state.lobby.leave(user_id)
        self._charge_the_host()
        if self._preparing and not self.start_asked and self._state.lobby.players and self._is_against_rival:
            self._preparing.cancel()
            self._preparing = self._messages.tasks.spawn(self._prepare())

    def start(self) -> None:
        """Close the lobby now."""
        if not self.start_asked:
            self.start_asked = True
            self._sleeper.wake()

    def set_handicap(self, on: bool) -> None:
        """Switch the handicap. The lobby must still be open."""
        description = self._state.description
        self._state.description = replace(description, settings=with_handicap(description.settings, on))

    @property
    def _countdown_needs_match(self) -> bool:
        """Whether the match cannot be made during the countdown. A handicap needs the rival's time first."""
        description = self._state.description
        if description.settings.kind.has_handicap or not description.event.format.has_countdown:
            return True
        return blank_for(description) is None

    @property
    def _is_against_rival(self) -> bool:
        return level_of(self._state.description.settings.difficulty) is not None

    def _best_free_seat(self, entrant: Entrant) -> int | None:
        state = self._state
        people = state.match.people if state.under_way else state.lobby.players
        taken = {person.seat for person in people.values()}
        return next((seat for seat in entrant.seats if seat not in taken), None)

    def _charge_the_host(self) -> None:
        """Count the race against the limit of whoever can stop it."""
        if self._state.event.format.is_open:
            self._messages.owner_id = self._state.lobby.host_id

    async def _look_up_text_board(self, player: Player) -> None:
        if await self._race_setup.reads_text(player.user_id):
            player.reads_text = True
            self._messages.refresh(urgent=True)

    async def _prepare(self) -> Match:
        state = self._state
        host_id = state.lobby.host_id
        if host_id and host_id != state.description.entrants[0].user_id and self._is_against_rival:
            with suppress(StorageError):  # the level then stays as it was
                await self._take_level_of(state.lobby.players[host_id])
        match_type = MATCH_TYPES[state.description.settings.mode]
        return await match_type.prepare(self._race_setup, state.description)

    async def _take_level_of(self, host: Player) -> None:
        state = self._state
        entrants = (Entrant(host.user_id, host.name),)
        hosted = await self._race_setup.at_hosts_level(replace(state.description, entrants=entrants))
        # The handicap may have been switched during that look-up, so only the level is taken from it.
        settings = replace(state.description.settings, difficulty=hosted.settings.difficulty)
        state.description = replace(state.description, entrants=entrants, settings=settings)
        self._messages.refresh(urgent=True)
