"""The people of a race, from its opening to its end."""

from collections.abc import Iterable

from bot.models.player import Player
from game.race import MAX_PEOPLE, RaceFull, free_seat


class Lobby:
    """Who is in a race, in which seat, and who is its host."""

    def __init__(self) -> None:
        self.players: dict[int, Player] = {}
        """Those who are in it now, by user id, in order of arrival."""
        self._known: dict[int, Player] = {}

    @property
    def host_id(self) -> int | None:
        """Whoever has waited longest, so that the role passes on when the host leaves."""
        return next(iter(self.players), None)

    @property
    def everyone(self) -> Iterable[Player]:
        """The players, those who have left, and onlookers who have tapped."""
        return self._known.values()

    def player(self, user_id: int) -> Player:
        """Find a person's record, or begin one. That does not make them join."""
        if user_id not in self._known:
            self._known[user_id] = Player(user_id)
        return self._known[user_id]

    def join(self, player: Player, wanted_seat: int | None = None) -> None:
        """Seat a player, where they ask if that seat is free. Raises RaceFull."""
        if player.user_id in self.players:
            return
        if len(self.players) >= MAX_PEOPLE:
            raise RaceFull
        player.seat = free_seat(wanted_seat, [other.seat for other in self.players.values()])
        self.players[player.user_id] = player

    def leave(self, user_id: int) -> None:
        """Free a player's seat."""
        self.players.pop(user_id, None)
