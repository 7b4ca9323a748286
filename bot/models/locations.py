"""Where people race. Each location has leaderboards and ratings of its own."""

from dataclasses import dataclass
from typing import NamedTuple, Self

SERVER_KEPT_DAYS = 30
"""For how long a server's data outlasts both the bot's membership and its use."""
CHAT_KEPT_DAYS = 180
"""For how long a private chat's data outlasts its last race, daily attempt or cup."""


@dataclass(frozen=True, slots=True)
class Location:
    """A server or a private chat."""

    id: int
    """A server's id, or a private chat's channel id. Discord's ids never collide."""
    is_server: bool = True

    @classmethod
    def of(cls, guild_id: int | None, channel_id: int) -> Self:
        return cls(channel_id, is_server=False) if guild_id is None else cls(guild_id)

    def shard(self, shard_count: int | None) -> int:
        """The shard on which Discord sends this location's events."""
        return (self.id >> 22) % (shard_count or 1) if self.is_server else 0

    def link_to(self, channel_id: int, message_id: int | None) -> str:
        """Return the address of a message, or of its channel if the message is not known."""
        server = self.id if self.is_server else "@me"
        return f"https://discord.com/channels/{server}/{channel_id}/{message_id or ''}"


class Channel(NamedTuple):
    """A channel, with the location that it is in."""

    location: Location
    id: int
    language: str
    """That of its shared messages."""

    def link_to(self, message_id: int | None) -> str:
        return self.location.link_to(self.id, message_id)
