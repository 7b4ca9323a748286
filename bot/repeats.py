"""Notices the same thing happening again within a short time."""

from collections import OrderedDict
from collections.abc import Hashable

from bot.tasks import now


class Repeats:
    def __init__(self, within: float) -> None:
        self._within = within
        self._first_seen: OrderedDict[Hashable, float] = OrderedDict()

    def is_repeat(self, event: Hashable) -> bool:
        while self._first_seen and next(iter(self._first_seen.values())) <= now() - self._within:
            self._first_seen.popitem(last=False)
        repeated = event in self._first_seen
        self._first_seen.setdefault(event, now())
        return repeated
