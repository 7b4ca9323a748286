"""Who made an interaction, and where."""

from typing import NamedTuple, Self

from bot.models.locations import Location
from bot.views.frame import Json


class Origin(NamedTuple):
    """All that most taps need of their interaction. It is read from the raw event, which is cheap."""

    location: Location
    channel_id: int
    user_id: int
    user_name: str
    """As others see it in this channel."""
    locale: str

    @classmethod
    def of(cls, event: Json) -> Self:
        """Read the data of an `INTERACTION_CREATE` event."""
        channel_id = int(event.get("channel", {}).get("id", 0))
        guild_id = event.get("guild_id")
        location = Location.of(int(guild_id) if guild_id else None, channel_id)
        member = event.get("member", {})
        user = member.get("user") or event["user"]
        name = member.get("nick") or user.get("global_name") or user["username"]
        return cls(location, channel_id, int(user["id"]), name, event.get("locale", "en-US"))
