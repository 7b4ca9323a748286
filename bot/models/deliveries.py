"""A message that waits to be posted to the host's receiver."""

from dataclasses import dataclass
from enum import StrEnum

from bot.models.locations import Location


class Topic(StrEnum):
    """What a message is about."""

    RACE = "race"
    DAILY = "daily"
    CUP = "cup"
    SERVER = "server"


class Change(StrEnum):
    """What has happened to it."""

    SETTLED = "settled"
    VOIDED = "voided"
    RESTORED = "restored"
    UPDATED = "updated"
    RESET = "reset"


@dataclass(frozen=True, slots=True)
class QueuedMessage:
    """It names a result and holds none of it, so a deletion has nothing to remove from the queue."""

    id: str
    location: Location
    topic: Topic
    subject_id: int
    """The id of the race, the cup or the server."""
    change: Change
    queued_ms: int
    refused_ms: int | None
    """When the receiver first refused it."""


@dataclass(frozen=True, slots=True)
class Shards:
    """The shards that a process serves. It delivers for their servers alone."""

    count: int
    ids: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Backlog:
    """How many messages wait, and why."""

    waiting: int
    oldest_ms: int | None
    failure: str | None
    """Why a message, from any server, failed at its last try. None if all is well."""
