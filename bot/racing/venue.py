"""What a race is given to work with."""

from dataclasses import dataclass

from bot.storage.database import Database
from bot.transport.pacing import ChannelPace
from bot.workers import Worker


@dataclass(frozen=True, slots=True)
class Venue:
    database: Database
    worker: Worker
    pace: ChannelPace
