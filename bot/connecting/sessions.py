"""Starts gateway sessions within Discord's limits: one in five seconds, and about 1,000 a day.

Past the daily limit Discord resets the token. Its own count is used, as that covers restarts and the
bot's other processes.
"""

import asyncio
import logging
import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord
from yarl import URL

from bot.tasks import now
from bot.transport.library import bot_request
from bot.views.frame import Json

log = logging.getLogger(__name__)

STARTS_APART_S = 5.0


class SessionStarts:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._one_at_a_time = asyncio.Lock()
        self._last_start = -math.inf

    async def ask_discord(self) -> Json:
        """The library's own call hides why it failed."""
        answer: Json = await bot_request(self._client, "GET", "/gateway/bot")
        return answer

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[URL]:
        """Waits until a session may start, and gives the gateway's address."""
        async with self._one_at_a_time:
            await asyncio.sleep(self._last_start + STARTS_APART_S - now())
            gateway = await self.ask_discord()
            await self._ration(gateway)
            yield URL(gateway["url"])
            self._last_start = now()

    async def _ration(self, gateway: Json) -> None:
        """Once half of the day's starts are spent, spreads the rest over the time until the refill."""
        limit = gateway["session_start_limit"]
        if limit["remaining"] < limit["total"] / 2:
            spare = limit["remaining"] - (self._client.shard_count or 1)  # other shards may be starting now
            pause = limit["reset_after"] / 1000 / max(spare, 1)
            log.warning(
                "Discord allows only %d more connections today; waiting %.0f s before the next.",
                limit["remaining"],
                pause,
            )
            await asyncio.sleep(pause)
