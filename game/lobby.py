"""Who is waiting for a race to start."""

from game.race import MAX_PEOPLE, RaceFull, free_seat


class Lobby:
    def __init__(self, host_id: int, host_name: str, host_seat: int | None = None) -> None:
        self.names: dict[int, str] = {}
        """By user id, in order of arrival."""
        self.seats: dict[int, int] = {}
        self.join(host_id, host_name, host_seat)

    @property
    def host_id(self) -> int | None:
        """Whoever has waited longest, so that the role passes on when the host leaves."""
        return next(iter(self.names), None)

    def join(self, user_id: int, name: str, seat: int | None = None) -> None:
        """They get the seat that they ask for if it is free."""
        if user_id not in self.names:
            if len(self.names) >= MAX_PEOPLE:
                raise RaceFull
            self.seats[user_id] = free_seat(seat, self.seats.values())
        self.names[user_id] = name

    def leave(self, user_id: int) -> None:
        self.names.pop(user_id, None)
        self.seats.pop(user_id, None)
