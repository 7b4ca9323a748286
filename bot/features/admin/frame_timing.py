"""Times a few frames through the writer that races use, under a channel's limits."""

import asyncio
from contextlib import suppress
from typing import NamedTuple

from bot import metrics
from bot.core.context import Context
from bot.features.admin.status_report import FRAMES, PACE_MS, EditLimit, Timing
from bot.features.admin.status_screens import testing_frame
from bot.racing.messages import EventMessages
from bot.tasks import now
from bot.transport.live_message import LiveMessage
from bot.transport.loop_lag import BEHIND_S
from bot.transport.pacing import ChannelPace
from bot.transport.stalls import Stalls

LAST_FRAME_WITHIN_S = 3.0


class TimedMessage:
    """The private message whose frames are timed, and which then shows the verdict."""

    def __init__(self, messages: EventMessages, language: str) -> None:
        self.frame = testing_frame(0)
        self.pace = ChannelPace(messages.pace.loop_lag)
        """A new one, or the check would time the channel's back-off from a limit that may be gone."""
        self.message = LiveMessage(lambda: self.frame, self.pace, messages.tasks, lambda: None, language)


async def time_frames(context: Context, messages: EventMessages, screen: TimedMessage) -> Timing | None:
    """Move the agent along its track, and time each frame. Return None if the bot has begun to stop."""
    moved_at: list[float] = []
    shown_at: list[float] = []
    all_arrived = asyncio.Event()
    loop_delay_s = 0.0

    def on_shown(at: float) -> None:
        shown_at.append(at)
        if len(shown_at) == FRAMES:
            all_arrived.set()

    stalls = Stalls()
    watching = messages.tasks.spawn(stalls.watch())
    start = now()
    before = _Traffic.so_far()
    for move in range(1, FRAMES + 1):
        moved_at.append(start + move * PACE_MS / 1000)
        await asyncio.sleep(moved_at[-1] - now())
        if context.arena.closing:
            return None
        loop_delay_s = max(loop_delay_s, messages.pace.loop_lag.delay_s)
        screen.frame = testing_frame(move)
        screen.message.refresh(on_shown=on_shown)
    with suppress(TimeoutError):
        await asyncio.wait_for(all_arrived.wait(), LAST_FRAME_WITHIN_S)
    watching.cancel()
    ends = shown_at + [now()] * (FRAMES - len(shown_at))
    return Timing(
        delays_ms=[round(1000 * (end - moved)) for moved, end in zip(moved_at, ends, strict=True)],
        frames_shown=len(set(shown_at)),
        all_arrived=all_arrived.is_set(),
        limited=screen.pace.is_slowed(now()) or _is_bot_limited(before),
        loop_delay_ms=round(1000 * loop_delay_s),
        busy=loop_delay_s > BEHIND_S,
        stalled_ms=round(1000 * max(map(stalls.seconds_between, moved_at, ends))),
    )


class _Traffic(NamedTuple):
    """The edits that this process has sent, and the times that Discord has paused all of its requests."""

    edits: int
    pauses: int

    @classmethod
    def so_far(cls) -> "_Traffic":
        limits = metrics.counts(metrics.RATE_LIMITS, by="scope")
        edits = metrics.counts(metrics.REQUESTS, by="kind").get("edit", 0)
        return cls(edits, limits.get("global", 0) + limits.get("edge", 0))


def _is_bot_limited(before: _Traffic) -> bool:
    """Return whether a limit on the whole bot stood in the way.

    That may be a pause that began meanwhile, an earlier one that let no edit out, or the stated limit.
    """
    after = _Traffic.so_far()
    limit = edit_limit()
    is_tight = limit is not None and 1000 * limit.seconds / limit.edits > PACE_MS
    return after.pauses > before.pauses or after.edits == before.edits or is_tight


def edit_limit() -> EditLimit | None:
    """Return the limit on edits that Discord has stated, if it has."""
    edits = round(metrics.value(metrics.EDIT_LIMIT))
    return EditLimit(edits, metrics.value(metrics.EDIT_WINDOW)) if edits else None
