"""How far the process is from keeping up, going by how late its timers fire."""

import asyncio
from collections import deque
from statistics import median

from bot.tasks import now

PROBE_S = 0.02
PROBES_KEPT = 5
"""Their median ignores a single stall."""
BUSY_S, OVERLOADED_S = 0.01, 0.05
FRAME_GAP_PER_DELAY, MAX_FRAME_GAP_S = 40, 3.0


class Strain:
    """It measures when it is asked and until all is well again, so an idle bot sets no timer."""

    def __init__(self) -> None:
        self._delays: deque[float] = deque([0.0] * PROBES_KEPT, maxlen=PROBES_KEPT)
        self._delay_s = 0.0
        self._probing = False

    @property
    def busy(self) -> bool:
        """Whether a request saved is worth a tap's short wait."""
        return self.delay_s > BUSY_S

    @property
    def overloaded(self) -> bool:
        return self.delay_s > OVERLOADED_S

    @property
    def frame_gap_s(self) -> float:
        """How long after a frame the next must wait, if all that it shows is the agent's move."""
        return min(FRAME_GAP_PER_DELAY * max(0, self.delay_s - BUSY_S), MAX_FRAME_GAP_S)

    @property
    def delay_s(self) -> float:
        if not self._probing:
            self._probe()
        return self._delay_s

    def _probe(self) -> None:
        self._probing = True
        asyncio.get_running_loop().call_later(PROBE_S, self._note, now() + PROBE_S)

    def _note(self, due_at: float) -> None:
        self._delays.append(now() - due_at)
        self._delay_s, self._probing = median(self._delays), False
        if max(self._delays) > BUSY_S:
            self._probe()
