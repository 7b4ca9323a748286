"""Simulated friends for a hunt. They know only what its message shows, and can only press buttons."""

import asyncio
import logging
from collections.abc import Callable
from random import Random

from bot.demo.entrants import EARLIEST_ARRIVAL_S, LOOK_EVERY_S, simulated_person
from bot.demo.hunt_reading import is_hunt, position_on, seat_of, seats_in_lobby, turn_on
from bot.demo.offline.server import OfflineDiscord
from bot.demo.offline.world import Channel, Message
from bot.demo.reading import control_for, names
from bot.modes.hunt.match import NO_TURN
from bot.tasks import Tasks, now
from bot.views.buttons import Command
from game.grid import Direction
from game.hunt.players import GRABBER, NEWCOMER, THINKER
from game.race import MAX_PEOPLE

log = logging.getLogger(__name__)

AT_A_TIME = 3
PLAYERS = THINKER, GRABBER, NEWCOMER
"""How each friend in turn plays."""
JOIN_EVERY_S = 0.4
SECONDS_PER_PICK = 0.9, 2.2
TAP_AGAIN_AFTER_S = 7
"""If the board has not moved on by then, their tap was refused or an edit is missing."""


class SimulatedFriend:
    """Joins a hunt when invited, plays it, and comes back for each rematch."""

    def __init__(self, discord: OfflineDiscord, index: int, look: Callable[[], Message]) -> None:
        """`index` counts the friends before this one, and `look` gives the message of the latest hunt."""
        self.person = simulated_person(index + 1)
        self.is_invited = False
        self._discord = discord
        self._player = PLAYERS[index % len(PLAYERS)]
        self._joins_after_s = EARLIEST_ARRIVAL_S + index * JOIN_EVERY_S
        self._look = look
        self._random = Random(self.person.id)
        self._seat: int | None = None

    async def play(self) -> None:
        """Watch the channel's hunt until cancelled."""
        while True:
            message = self._look()
            if is_hunt(message, Command.START):
                await self._wait_in(message)
            elif self._seat is not None and turn_on(message) != NO_TURN:
                await self._take_turn(message, self._seat)
            await asyncio.sleep(LOOK_EVERY_S)

    def note_lobby(self, lobby: Message) -> None:
        """Remember their animal, as a crowded board cuts names short."""
        self._seat = seat_of(lobby, self.person)

    def is_coming_to(self, lobby: Message) -> bool:
        """Tell whether they are about to join. A rematch's lobby names those whom it waits for."""
        return self._seat is None and (self.is_invited or names(lobby, self.person))

    async def _wait_in(self, lobby: Message) -> None:
        if self.is_coming_to(lobby):
            await asyncio.sleep(self._joins_after_s)
            if join := control_for(lobby, Command.JOIN):
                await self._discord.click(self.person, lobby, join.custom_id)
            await asyncio.sleep(EARLIEST_ARRIVAL_S)  # for the lobby to show it
        self.is_invited = False

    async def _take_turn(self, board: Message, seat: int) -> None:
        position = position_on(board)
        if seat not in position.cells:
            return
        way = self._player.pick(position, seat, self._random)
        arrow = control_for(board, way)
        tap_at = now() + self._random.uniform(*SECONDS_PER_PICK)
        while arrow and not board.deleted and control_for(self._look(), way) == arrow:
            if now() >= tap_at:
                await self._discord.click(self.person, board, arrow.custom_id)
                tap_at = now() + TAP_AGAIN_AFTER_S
            await asyncio.sleep(LOOK_EVERY_S)


class Friends:
    """The simulated friends of one channel."""

    def __init__(self, discord: OfflineDiscord, channel: Channel) -> None:
        self._discord = discord
        self._channel = channel
        self._message: Message | None = None
        self._friends: list[SimulatedFriend] = []
        self._tasks = Tasks(on_error=lambda error: log.warning("A simulated friend failed: %r", error))
        discord.world.watchers.append(self._on_change)

    @property
    def room_for(self) -> int:
        """How many `invite` would ask. It is 0 unless a hunt's lobby is open."""
        lobby = self._message
        if lobby is None or lobby.deleted or not is_hunt(lobby, Command.START):
            return 0
        on_their_way = [friend for friend in self._friends if friend.is_coming_to(lobby)]
        free_seats = MAX_PEOPLE - len(seats_in_lobby(lobby)) - len(on_their_way)
        return max(0, min(AT_A_TIME, free_seats))

    def invite(self) -> None:
        """Ask a few more friends to join the lobby, if there is one."""
        lobby = self._message
        if lobby is None:
            return
        for _ in range(self.room_for):
            idle = (one for one in self._friends if not (one.is_invited or names(lobby, one.person)))
            friend = next(idle, None) or self._new_friend(lobby)
            friend.is_invited = True

    async def send_home(self) -> None:
        """End their play for good."""
        await self._tasks.close()

    def _new_friend(self, lobby: Message) -> SimulatedFriend:
        friend = SimulatedFriend(self._discord, len(self._friends), look=lambda: self._message or lobby)
        friend.note_lobby(lobby)
        self._friends.append(friend)
        self._tasks.spawn(friend.play())
        return friend

    def _on_change(self, message: Message, _sent_at: float) -> None:
        """Follow the channel's latest hunt."""
        if message.private or message.origin.channel != self._channel:
            return
        if is_hunt(message, Command.START):
            self._message = message
            for friend in self._friends:
                friend.note_lobby(message)
        elif is_hunt(message, Direction.LEFT):
            self._message = message
