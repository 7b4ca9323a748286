"""Where people race. Each place has boards and ratings of its own."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Place:
    id: int
    """A server's id, or a private chat's channel id. Discord's ids never collide."""
    is_server: bool = True
