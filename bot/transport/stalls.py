"""Finds the moments when this process stood still, so that they are not blamed on Discord."""

import asyncio

from bot.tasks import now
from bot.transport.loop_lag import COARSEST_TIMER_S, PROBE_S


class Stalls:
    """Records every time that the event loop stood still. `LoopLag` ignores a single one."""

    def __init__(self) -> None:
        self._spans: list[tuple[float, float]] = []

    async def watch(self) -> None:
        """Note each timer that fires late, until cancelled."""
        while True:
            due_at = now() + PROBE_S
            await asyncio.sleep(PROBE_S)
            if now() - due_at > COARSEST_TIMER_S:
                self._spans.append((due_at, now()))

    def seconds_between(self, start: float, end: float) -> float:
        """Return how long the loop stood still between two times."""
        return sum(max(0, min(end, ended) - max(start, began)) for began, ended in self._spans)
