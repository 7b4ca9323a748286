"""What `/race` and Rematch open: a single race, the next of a chain, or a series."""

import secrets
from dataclasses import replace

from bot.core.changes import OpenEvents
from bot.features.race.rematch import OpenChain
from bot.features.race.series import OpenSeries
from bot.features.race.single_race import OpenRace
from bot.models.description import Entrant, RaceDescription
from bot.models.event import Event
from bot.modes.registry import has_private_boards
from bot.racing.arena import Arena
from bot.racing.messages import EventMessages
from bot.transport.reply import Reply
from game.modes import RaceSettings


class Races:
    """Opens the races that `/race` and Rematch ask for."""

    def __init__(self, arena: Arena, events: OpenEvents) -> None:
        self._arena = arena
        self._events = events

    async def describe(self, opener: Reply, settings: RaceSettings, rounds: int = 1) -> RaceDescription:
        """Describe a new race whose host is the person behind `opener`."""
        race_setup = self._arena.race_setup
        event = Event(id=opener.id, rounds=rounds)
        host = await race_setup.entrant(opener)
        return await race_setup.at_hosts_level(
            RaceDescription(opener.id, opener.location, settings, secrets.randbits(63), (host,), event)
        )

    def open(self, opener: Reply, description: RaceDescription) -> EventMessages:
        """Open a race as the answer to `opener`. Raises Refusal."""
        event = description.event
        if opener.forced_private:  # nobody else can come
            expected = event.expected if event.expected.keys() == {opener.user_id} else {}
            event = replace(event, format=replace(event.format, is_private=True), expected=expected)
        run_event = _runner_for(description)(self._arena, self._events, replace(description, event=event))
        messages = self._arena.open_own(opener, run_event.run, event.format)
        if wants_own_board(opener, description.entrants[0], description.settings) and not messages.solo:
            messages.open_own_board(opener)
        return messages


def _runner_for(description: RaceDescription) -> type[OpenRace]:
    if description.event.rounds > 1:
        return OpenSeries
    continues_a_chain = description.event.id != description.id
    return OpenChain if continues_a_chain else OpenRace


def wants_own_board(entering: Reply, entrant: Entrant, settings: RaceSettings) -> bool:
    """Tell whether to open a private board: if the mode or the person needs one, or they come from one."""
    return has_private_boards(settings.mode) or entrant.reads_text or entering.message_is_private
