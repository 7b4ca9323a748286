"""The bot's processes as the database knows them, and what follows from that."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import gcd

BEAT_EVERY_S = 10
SILENT_AFTER_S = 22
"""One beat may fail, and a successor still plays within 30 s of a kill."""


@dataclass(frozen=True, slots=True)
class Process:
    id: str
    shard_count: int
    shard_ids: tuple[int, ...]
    started_at: int
    seen_at: int
    beats: int = 0
    stopped: bool = False

    def shares_a_server_with(self, other: "Process") -> bool:
        """Whether some server would be sent to both, also if they count their shards differently."""
        step = gcd(self.shard_count, other.shard_count)
        ours = {shard % step for shard in self.shard_ids}
        return any(shard % step in ours for shard in other.shard_ids)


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
        return [one for one in self.processes if not one.stopped and self.at - one.seen_at < SILENT_AFTER_S]
