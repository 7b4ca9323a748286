"""Who is waiting for a race to start."""

from game.race import MAX_PEOPLE, RaceFull


class Lobby:
    def __init__(self, host_id: int, host_name: str) -> None:
        self.names = {host_id: host_name}
        """By user id, in order of arrival."""

    @property
    def host_id(self) -> int | None:
        """Whoever has waited longest, so that the role passes on when the host leaves."""
        return next(iter(self.names), None)

    def join(self, user_id: int, name: str) -> None:
        if user_id not in self.names and len(self.names) >= MAX_PEOPLE:
            raise RaceFull
        self.names[user_id] = name

    def leave(self, user_id: int) -> None:
        self.names.pop(user_id, None)
