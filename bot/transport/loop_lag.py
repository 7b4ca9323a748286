"""How far the process is from keeping up, going by how late its timers fire and how many races it has."""

import asyncio
from collections import deque
from statistics import median
from time import process_time

from bot.tasks import now

PROBE_S = 0.02
PROBES_KEPT = 5
"""Their median ignores a single stall."""
BUSY_S = 0.003
BEHIND_S = 0.03
COARSEST_TIMER_S = 0.016
"""Windows wakes an idle process this much too late."""
WAIT_FOR_TAP_S = 0.1
"""About what a change may wait anyway, for the frame in flight."""
FRAME_GAP_PER_DELAY = 50
MAX_FRAME_GAP_S = 3.0
MANY_RACES = 250
"""Under half of what a core holds. Savings that began only once the loop is late would begin too late."""


class LoopLag:
    """Measures how late the event loop runs its timers.

    It measures when it is asked and until all is well again, so an idle bot sets no timer.
    """

    def __init__(self) -> None:
        self._delays: deque[float] = deque([0.0] * PROBES_KEPT, maxlen=PROBES_KEPT)
        self._delay_s = 0.0
        self._probing = False
        self.open_races = 0
        """Counted by whatever admits them."""

    @property
    def busy(self) -> bool:
        """Whether the loop is late enough that saving a request is worth showing the agent's move later."""
        return self.delay_s > BUSY_S

    @property
    def saves_requests(self) -> bool:
        """Whether saving a request is worth a tap's short wait."""
        return self.open_races > MANY_RACES or self.busy

    def optional_edit_at(self, changed_at: float, last_frame_at: float) -> float:
        """Return when to spend an edit on a change that no person made, if no tap has shown it by then."""
        if not self.busy:
            return 0
        gap = min(FRAME_GAP_PER_DELAY * (self.delay_s - BEHIND_S), MAX_FRAME_GAP_S)
        return max(changed_at + WAIT_FOR_TAP_S, last_frame_at + gap)

    @property
    def delay_s(self) -> float:
        """The recent delay, in seconds. Asking for it starts a new measurement."""
        if not self._probing:
            self._probe()
        return self._delay_s

    def _probe(self) -> None:
        self._probing = True
        asyncio.get_running_loop().call_later(PROBE_S, self._note, now() + PROBE_S, process_time())

    def _note(self, due_at: float, cpu_before_s: float) -> None:
        late_s = now() - due_at
        worked_s = process_time() - cpu_before_s
        # What a coarse timer could explain counts only as far as the process has worked meanwhile.
        self._delays.append(max(min(late_s, worked_s), late_s - COARSEST_TIMER_S))
        self._delay_s = median(self._delays)
        self._probing = False
        if max(self._delays) > BUSY_S:
            self._probe()
