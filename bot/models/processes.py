"""The bot's processes as the database knows them, and what follows from that."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import gcd

BEAT_EVERY_S = 10
SILENT_AFTER_S = 25
"""One beat may fail."""
TWINS_MATTER_FOR_S = 24 * 3600


@dataclass(frozen=True, slots=True)
class Process:
    id: str
    shard_count: int
    shard_ids: tuple[int, ...]
    started_at: int
    seen_at: int
    beats: int = 0
    stopped: bool = False
    twin_id: str | None = None
    """The last process that it found running with one of its shards."""
    twin_seen_at: int = 0

    def is_twin_of(self, other: "Process") -> bool:
        """Whether some server would be sent to both, also if they count their shards differently."""
        step = gcd(self.shard_count, other.shard_count)
        ours = {shard % step for shard in self.shard_ids}
        return other.id != self.id and any(shard % step in ours for shard in other.shard_ids)


@dataclass(frozen=True, slots=True)
class Activity:
    """What has used a database, as of `at`. The times are in Unix seconds."""

    at: float
    processes: Sequence[Process]
    first_race_at: int | None
    last_save_at: int | None

    @property
    def first_used_at(self) -> int | None:
        times = self.first_race_at, *(process.started_at for process in self.processes)
        return min(filter(None, times), default=None)

    @property
    def running(self) -> list[Process]:
        """A killed process says nothing, so it counts until its silence is long or another takes over."""
        return [
            one
            for one in self.processes
            if not one.stopped
            and self.at - one.seen_at < SILENT_AFTER_S
            and not any(one.is_twin_of(other) and other.started_at > one.seen_at for other in self.processes)
        ]

    @property
    def has_twins(self) -> bool:
        running = self.running
        return any(one.twin_id == other.id for one in running for other in running)

    @property
    def had_twins_at(self) -> int | None:
        latest = max((process.twin_seen_at for process in self.processes), default=0)
        return latest if self.at - latest < TWINS_MATTER_FOR_S else None
