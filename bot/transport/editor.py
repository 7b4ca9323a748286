"""A way to change one message: an interaction's token, or the bot's own."""

from typing import Protocol

from bot.transport.sender import Delivery
from bot.views.frame import Frame


class MessageEditor(Protocol):
    """Edits one particular message."""

    @property
    def channel_id(self) -> int: ...

    async def edit(self, frame: Frame) -> Delivery:
        """Try once to show `frame`. Raises one of the errors in `faults`."""
