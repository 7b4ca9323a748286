"""When the next edit may go out, from what Discord's answers have said."""

from collections import deque
from weakref import WeakValueDictionary

from bot.transport.faults import Budget
from bot.transport.loop_lag import LoopLag

BURST_S = 0.5
"""How far ahead of an even pace a token's edits may run."""
MIN_GAP_S = 0.5
MAX_GAP_S = 15.0
EDITS_PER_PENALTY = 20
FORGET_AFTER_S = 600.0
INVALID_WINDOW_S = 600.0
INVALID_BEFORE_EDITS_STOP = 5000
INVALID_BEFORE_ANSWERS_STOP = 9000
"""Discord bans an address that makes 10,000 invalid requests within the window."""


class EditPace:
    """Says when the next edit may go: an urgent one as soon as it is allowed, any other at an even pace."""

    def __init__(self) -> None:
        self._allowed_at = 0.0
        self._optional_at = 0.0

    def opens_at(self, urgent: bool) -> float:
        """Return the earliest time for the next edit."""
        return self._allowed_at if urgent else max(self._allowed_at, self._optional_at)


class TokenPace(EditPace):
    """Spreads what is left of one token's bucket over the time until it refills."""

    def spent(self, budget: Budget | None, now: float) -> None:
        """Record an edit, with what its response said is left."""
        if budget:
            self._allowed_at = now if budget.remaining else now + budget.reset_after
            self._optional_at = now + budget.reset_after / (budget.remaining + 1) - BURST_S


class ChannelPace(EditPace):
    """Keeps a channel's edits within a limit that the headers did not announce.

    A new token does not escape that limit, nor a new race.
    """

    def __init__(self, loop_lag: LoopLag) -> None:
        super().__init__()
        self.loop_lag = loop_lag
        self._gap = 0.0
        self.slowed_until = 0.0

    def is_slowed(self, now: float) -> bool:
        """Return whether Discord has lately refused an edit here."""
        return now < self.slowed_until

    def spent(self, now: float) -> None:
        """Record that an edit is leaving."""
        if self.is_slowed(now):
            self._optional_at = now + self._gap

    def refused(self, retry_after: float, now: float) -> None:
        """Record a 429: wait as told, then leave a gap between edits.

        The gap is wider after a long wait, and doubles with each refusal.
        """
        doubled = 2 * self._gap if self.is_slowed(now) else 0
        self._gap = min(max(MIN_GAP_S, doubled, retry_after / EDITS_PER_PENALTY), MAX_GAP_S)
        self._allowed_at = now + retry_after
        self.slowed_until = self._allowed_at + FORGET_AFTER_S


class CrowdPace(ChannelPace):
    """Paces one of very many private boards in a channel, whose edits could starve the public message.

    Its frames ride on taps, and once the channel is known to be limited it makes no edits at all.
    """

    def __init__(self, channel: ChannelPace) -> None:
        super().__init__(channel.loop_lag)
        self._channel = channel

    def opens_at(self, urgent: bool) -> float:
        return self._channel.slowed_until

    def is_slowed(self, now: float) -> bool:
        return True

    def refused(self, retry_after: float, now: float) -> None:
        if not self._channel.is_slowed(now):
            self._channel.refused(retry_after, now)


class AddressPace:
    """Keeps the limits on the whole process. Edits give way first: they can wait, and an answer cannot."""

    def __init__(self) -> None:
        self.edits_open_at = 0.0
        self.answers_open_at = 0.0
        self._invalid_at: deque[float] = deque(maxlen=INVALID_BEFORE_ANSWERS_STOP)

    def pause(self, until: float, *, answers_too: bool) -> None:
        """Hold back every edit until then, and with `answers_too` every answer."""
        self.edits_open_at = max(self.edits_open_at, until)
        if answers_too:
            self.answers_open_at = max(self.answers_open_at, until)

    def count_invalid(self, now: float) -> None:
        """Record a request that counts towards a ban, and pause if there have been too many."""
        self._invalid_at.append(now)
        self._pause_if_reached(INVALID_BEFORE_EDITS_STOP, answers_too=False)
        self._pause_if_reached(INVALID_BEFORE_ANSWERS_STOP, answers_too=True)

    def _pause_if_reached(self, limit: int, *, answers_too: bool) -> None:
        if len(self._invalid_at) >= limit:
            self.pause(self._invalid_at[-limit] + INVALID_WINDOW_S, answers_too=answers_too)


class ChannelPaces:
    """Keeps each channel's pace while anything writes there, and after that for as long as it is slowed."""

    def __init__(self, loop_lag: LoopLag) -> None:
        self._loop_lag = loop_lag
        self._paces: WeakValueDictionary[int, ChannelPace] = WeakValueDictionary()
        self._slowed: deque[ChannelPace] = deque()

    def of(self, channel_id: int) -> ChannelPace:
        """Return the pace that everything in this channel shares."""
        return self._paces.setdefault(channel_id, ChannelPace(self._loop_lag))

    def release(self, channel_id: int, now: float) -> None:
        """Record that a writer has finished here, and keep the pace if it is still slowed."""
        pace = self.of(channel_id)
        if pace.is_slowed(now):
            self._slowed.append(pace)
        while self._slowed and not self._slowed[0].is_slowed(now):
            self._slowed.popleft()
