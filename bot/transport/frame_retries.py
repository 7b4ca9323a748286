"""When a live message tries again after a frame has failed, and how long it waits for one."""

from collections.abc import Callable
from functools import partial

from bot.tasks import Tasks, Timer, now
from bot.transport.interaction_requests import SECOND_CHANCE_AFTER_S
from bot.transport.reply import Reply

MIN_TIMEOUT_S = 2.0
MAX_TIMEOUT_S = 8.0
RETRY_PAUSES_S = (0.0, 0.1, 0.5, 1.0, 2.0, 5.0, 10.0)
REPAIR_PAUSES_S = (5.0, 10.0, 20.0, 30.0)
"""Discord may still apply a frame after the hang-up, so the newest is sent again after each of these."""
MAX_REJECTIONS = 3
AFTER_REJECTION_S = 1.0
"""Long enough for the next frame to be a different one."""


class FrameRetries:
    """Counts one message's failed frames, and works out when to try the next."""

    def __init__(self, tasks: Tasks, resend: Callable[[], None]) -> None:
        self.next_try_at = 0.0
        self.timeout_s = MIN_TIMEOUT_S
        """How long a frame may be in flight before the writer hangs up and draws afresh."""
        self._failures = 0
        self._rejections = 0
        self._doubted_token: Reply | None = None
        self._repair = Timer(tasks, partial(self._repair_now, resend))
        self._repair_pauses: list[float] = []

    @property
    def repairing(self) -> bool:
        """Whether the newest frame is still to be sent again, in case a stalled one lands on top of it."""
        return self._repair.pending

    @property
    def just_ran_out_of_pauses(self) -> bool:
        """Whether the latest failure was the first to come after the longest pause."""
        return self._failures == len(RETRY_PAUSES_S) + 1

    def wait(self, seconds: float) -> None:
        """Put the next try off for this long."""
        self.next_try_at = now() + seconds

    def delivered(self, took: float, *, as_edit: bool) -> None:
        """Record that a frame got through in `took` seconds."""
        self.timeout_s = min(max(MIN_TIMEOUT_S, 4 * took), MAX_TIMEOUT_S)
        self._rejections = 0
        if as_edit:  # an answer that gets through says nothing about edits
            self._failures = 0
            self._doubted_token = None

    def failed(self) -> None:
        """Record a server error or a dropped connection. Each one in a row makes the pause longer."""
        self.wait(RETRY_PAUSES_S[min(self._failures, len(RETRY_PAUSES_S) - 1)])
        self._failures += 1

    def stalled(self) -> None:
        """Record that a frame timed out, and plan repairs in case Discord still applies it."""
        self.timeout_s = min(2 * self.timeout_s, MAX_TIMEOUT_S)
        self._repair_pauses = list(REPAIR_PAUSES_S)
        self._plan_repair()
        if self._failures:  # another edit would likely stall too, and keep taps from carrying frames
            self.wait(RETRY_PAUSES_S[-1])
        self._failures += 1

    def try_again_after_rejection(self) -> bool:
        """Record that Discord rejected a frame, and return whether another is worth sending."""
        self._rejections += 1
        self.wait(AFTER_REJECTION_S)
        return self._rejections < MAX_REJECTIONS

    def give_second_chance(self, token: Reply) -> bool:
        """Plan one later try with a young token that Discord did not know. False if it has had that."""
        if token is self._doubted_token or token.expired:
            return False
        self._doubted_token = token
        self.wait(SECOND_CHANCE_AFTER_S)
        return True

    def _plan_repair(self) -> None:
        if self._repair_pauses:
            self._repair.start(now() + self._repair_pauses.pop(0))

    def _repair_now(self, resend: Callable[[], None]) -> None:
        resend()
        self._plan_repair()
