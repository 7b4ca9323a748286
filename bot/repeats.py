"""Notices the same thing happening again and again."""

from collections import OrderedDict
from collections.abc import Hashable

from bot.tasks import now

REPEAT_WITHIN_S = 2.0
"""Presses that follow each other more closely than this are one burst, not a second decision."""


class Repeats:
    def __init__(self, within: float = REPEAT_WITHIN_S) -> None:
        self._within = within
        self._last_seen: OrderedDict[Hashable, float] = OrderedDict()

    def is_repeat(self, event: Hashable) -> bool:
        time = now()
        while self._last_seen and next(iter(self._last_seen.values())) <= time - self._within:
            self._last_seen.popitem(last=False)
        repeated = self._last_seen.pop(event, None) is not None
        self._last_seen[event] = time
        return repeated

    def forget(self, event: Hashable) -> None:
        self._last_seen.pop(event, None)
