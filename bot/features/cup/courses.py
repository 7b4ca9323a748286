"""The courses of cups' qualifying runs."""

import asyncio
from typing import NamedTuple

from bot.models.cups import CupHeader
from bot.racing.arena import Arena
from game.cup import course_layout
from game.modes import MODES

COURSES_KEPT = 256


class _Key(NamedTuple):
    cup_id: int
    round: int
    attempt: int


class CupCourses:
    """Makes each course once, however many people ask for it at the same moment."""

    def __init__(self, arena: Arena) -> None:
        self._arena = arena
        self._made: dict[_Key, asyncio.Future[tuple[str, int]]] = {}

    async def get(self, header: CupHeader, round: int, attempt: int) -> tuple[str, int]:
        """Return the layout and the seed for one attempt at a round. A worker makes the slow ones."""
        mode = header.settings.mode
        if not MODES[mode].slow_to_prepare:
            return course_layout(mode, header.seed, round, attempt)
        key = _Key(header.id, round, attempt)
        if key not in self._made:
            if len(self._made) >= COURSES_KEPT:
                oldest = next(iter(self._made))
                del self._made[oldest]
            making = self._arena.race_setup.worker.run(course_layout, mode, header.seed, round, attempt)
            self._made[key] = asyncio.ensure_future(making)
        try:
            return await asyncio.shield(self._made[key])
        except Exception:
            self._made.pop(key, None)
            raise
