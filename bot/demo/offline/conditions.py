"""How slow, strict and unreliable the offline Discord is."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from bot.tasks import now

RequestKind = Literal["answer", "edit", "follow-up", "post", "role"]
"""Reading or deleting a message counts as an edit."""


class Limit(NamedTuple):
    requests: int
    seconds: float


@dataclass
class Fault:
    """Something that happens to the next requests of one kind."""

    kind: RequestKind
    times: float = 1
    status: int = 0
    code: int = 0
    retry_after: float = 1
    scope: Literal["user", "shared", "global", "edge"] = "user"
    """With `retry_after`, what a status of 429 says."""
    uses_up: bool = False
    """Whether a refused answer counts as the interaction's one answer."""
    stall: float = 0
    """Seconds before the request takes effect."""
    outlives_sender: bool = False
    """Whether a stalled request takes effect even after its sender has hung up."""
    drop: Literal["before", "after", None] = None
    """Cuts the connection before or after the request takes effect."""


@dataclass
class Conditions:
    """The default limits are those that bot authors report; Discord does not publish them."""

    delay: tuple[float, float] = (0, 0)
    """The range of the one-way delay, in seconds."""
    token_limit: Limit = Limit(5, 2)  # noqa: RUF009 - a tuple
    channel_limit: Limit = Limit(5, 5)  # noqa: RUF009
    global_limit: Limit = Limit(50, 1)  # noqa: RUF009
    hidden_limit: Limit | None = None
    """Shared by all the tokens of a channel, and missing from the headers."""
    error_rate: float = 0
    """The share of edits that fail with 502."""
    blocked_word: str | None = None
    """AutoMod refuses any message that holds it."""
    upload_limit: int = 10 * 2**20
    checks_forms: bool = True
    """Whether it refuses what breaks a documented limit."""
    user_installs: bool = False
    """Whether the application's owner has switched them on."""
    faults: list[Fault] = field(default_factory=list)

    def take_fault(self, kind: RequestKind) -> Fault:
        for fault in self.faults:
            if fault.kind == kind and fault.times > 0:
                fault.times -= 1
                return fault
        return Fault(kind)


class Buckets:
    """Fixed windows, each opened by its first request."""

    def __init__(self) -> None:
        self._windows: dict[object, tuple[float, int]] = {}

    def spend(self, key: object, limit: Limit) -> tuple[int, float]:
        """The requests left, negative if this one is over the limit, and the seconds until the refill."""
        time = now()
        closes_at, used = self._windows.get(key, (time, 0))
        if time >= closes_at:
            closes_at, used = time + limit.seconds, 0
        self._windows[key] = closes_at, used + 1
        return limit.requests - used - 1, closes_at - time
