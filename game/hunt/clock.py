"""When a turn of the hunt ends. Times are milliseconds since the first board was shown."""

TURN_MS = 6000
FIRST_TURN_MS = 10_000
"""People must first find themselves on the board."""
LISTENING_TURN_MS = 30_000
"""With someone on a text board, who has to listen to it."""
SECOND_TRY_MS = 3000
"""What is left at least after a pick into a wall."""
SETTLES_IN_MS = 450
"""A tap this soon after a board appeared was meant for the board before, as the second of a double tap is."""
SHOW_WITHIN_MS = 70_000
"""Outlasts a limit of so many edits a minute."""
REWIND_EVERY_MS = 1000


class TurnClock:
    """The time for one turn, which does not run until people can see that turn.

    Until then it is rewound every second, so a board that is drawn at any moment names the right end.
    """

    def __init__(self, length_ms: int, now_ms: int, *, waits: bool) -> None:
        self.length_ms = length_ms
        self.ends_ms = now_ms + length_ms
        self.is_running = not waits
        self._began_ms = now_ms
        self._wound_ms = now_ms

    @property
    def next_event_ms(self) -> int:
        return self.ends_ms if self.is_running else self._wound_ms + REWIND_EVERY_MS

    def advance(self, now_ms: int) -> None:
        """Rewind it if it still waits. It starts by itself once it has waited too long."""
        if not self.is_running and now_ms >= self.next_event_ms:
            self._wound_ms = now_ms
            self.ends_ms = now_ms + self.length_ms
            self.is_running = now_ms >= self._began_ms + SHOW_WITHIN_MS

    def start(self) -> None:
        self.is_running = True

    def leave_at_least(self, left_ms: int, now_ms: int) -> None:
        """Put off the end, though never to more than twice a turn's length."""
        latest_ms = self._wound_ms + 2 * max(self.length_ms, left_ms)
        self.ends_ms = max(self.ends_ms, min(now_ms + left_ms, latest_ms))
