"""Notices the same thing happening again and again."""

from collections import OrderedDict
from collections.abc import Hashable

from bot.tasks import now

REPEAT_WITHIN_S = 2.0
"""Presses that follow each other more closely than this are one burst, not a second decision."""


class Repeats:
    """Remembers each event for `within` seconds after it last happened."""

    def __init__(self, within: float = REPEAT_WITHIN_S) -> None:
        self._within = within
        self._last_seen: OrderedDict[Hashable, float] = OrderedDict()

    def is_repeat(self, event: Hashable) -> bool:
        """Record that `event` has happened, and return whether it was still remembered."""
        time = now()
        self._forget_until(time - self._within)
        repeated = self._last_seen.pop(event, None) is not None
        self._last_seen[event] = time
        return repeated

    def forget(self, event: Hashable) -> None:
        """Let the next occurrence of `event` count as a first one."""
        self._last_seen.pop(event, None)

    def _forget_until(self, time: float) -> None:
        while self._last_seen and next(iter(self._last_seen.values())) <= time:
            self._last_seen.popitem(last=False)
