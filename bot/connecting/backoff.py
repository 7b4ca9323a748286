"""Trying again after a failure: with growing pauses, and one line in the log for each try."""

import asyncio
import logging
import random
from collections.abc import Awaitable, Callable
from typing import TypeVar

import discord

from bot.connecting.advice import lasting_fault, passing_fault
from bot.errors import HostError

log = logging.getLogger(__name__)

FIRST_PAUSE_S = 1.0
LONGEST_PAUSE_S = 30.0

Result = TypeVar("Result")


class Backoff:
    def __init__(self, subject: str, longest_pause: float = LONGEST_PAUSE_S) -> None:
        self._subject, self._longest_pause = subject, longest_pause
        self._pause = FIRST_PAUSE_S

    async def until_done(self, attempt: Callable[[], Awaitable[Result]]) -> Result:
        while True:
            try:
                return await attempt()
            except Exception as error:
                await self.pause_after(error)

    async def pause_after(self, error: Exception) -> None:
        """Raises HostError instead if only the host can mend the fault."""
        if advice := lasting_fault(error):
            raise HostError(advice) from None
        # Chance keeps shards that failed together from coming back together.
        pause = max(self._pause * random.uniform(0.75, 1), _pause_asked_for(error))
        self._pause = min(2 * self._pause, self._longest_pause)
        cause = passing_fault(error)
        log.warning(
            "%s: %s Trying again in %.0f s.",
            self._subject,
            cause or "Something unexpected went wrong.",
            pause,
            exc_info=None if cause else error,
        )
        await asyncio.sleep(pause)

    def reset(self) -> None:
        self._pause = FIRST_PAUSE_S


def _pause_asked_for(error: Exception) -> float:
    if isinstance(error, discord.RateLimited):
        return error.retry_after
    seconds = (
        error.response.headers.get("Retry-After", "") if isinstance(error, discord.HTTPException) else ""
    )
    return int(seconds) if seconds.isdecimal() else 0
