"""The simulated entrants of a channel's cup."""

import asyncio
import logging

from bot.demo.entrants import SimulatedEntrant, simulated_person
from bot.demo.offline.server import OfflineDiscord
from bot.demo.offline.world import Channel, Message
from bot.demo.reading import CupButton, control_for, controls, cup_mode
from bot.demo.route_finders import ROUTE_FINDERS, RouteFinder
from bot.tasks import Tasks
from game.cup import MAX_ENTRANTS

log = logging.getLogger(__name__)

AT_A_TIME = 9
"""With one person that makes ten, so a place in the final has to be earned."""
JOIN_EVERY_S = 0.15
MOST = MAX_ENTRANTS - 1


class Crowd:
    def __init__(self, discord: OfflineDiscord, channel: Channel | None = None) -> None:
        """Without a channel, it follows the newest cup in any."""
        self._discord, self._channel = discord, channel
        self._cup_id = ""
        self._message: Message | None = None
        self._tasks = Tasks(on_error=lambda error: log.warning("A simulated entrant failed: %r", error))
        self._playing: list[asyncio.Task[None]] = []
        discord.world.watchers.append(self._on_change)

    @property
    def lobby(self) -> Message | None:
        message = self._message
        return message if message and not message.deleted and control_for(message, CupButton.JOIN) else None

    @property
    def obstacle(self) -> str:
        """Why none can be added to the lobby, if so."""
        if self.lobby and not _route_finder(self.lobby):
            modes = ", ".join(ROUTE_FINDERS)
            return (
                f"Simulated entrants cannot play this mode (only {modes}). Open another tab to add a player."
            )
        return "There is no room for more simulated entrants." if len(self._playing) >= MOST else ""

    def add(self, count: int = AT_A_TIME, join_every_s: float = JOIN_EVERY_S) -> None:
        """Does nothing if there is no lobby, or an obstacle."""
        lobby = self.lobby
        if not lobby or not (find_route := _route_finder(lobby)):
            return
        for turn in range(min(count, MOST - len(self._playing))):
            person = simulated_person(len(self._playing) + 1)
            entrant = SimulatedEntrant(self._discord, person, lambda: self._message or lobby, find_route)
            self._playing.append(self._tasks.spawn(entrant.play(turn * join_every_s)))

    def send_home(self) -> None:
        while self._playing:
            self._playing.pop().cancel()

    def _on_change(self, message: Message, _sent_at: float) -> None:
        """The cup's message is the newest public one with its buttons, as `/cup` posts it again."""
        if self._channel not in (None, message.origin.channel):
            return
        if message.private or control_for(message, CupButton.ARRIVE):
            return
        if self._message and message.id < self._message.id:
            return
        if cup_id := next((control.cup for control in controls(message) if control.cup), None):
            if cup_id != self._cup_id:
                self.send_home()
            self._cup_id, self._message = cup_id, message


def _route_finder(lobby: Message) -> RouteFinder | None:
    return ROUTE_FINDERS.get(cup_mode(lobby) or "")
