"""Requests with the bot's own token: their pace, and what a failure means for the next try."""

import asyncio
from collections.abc import Awaitable
from typing import TypeVar

import aiohttp
import discord

from bot.tasks import now

REQUESTS_PER_SECOND = 20
"""For the whole bot, which Discord allows 50. Each process takes its shards' share."""
UNSTATED_BLOCK_S = 600.0

Answer = TypeVar("Answer")


class Refused(Exception):
    """Discord has refused a request, and would again. It bans addresses that keep trying."""

    def __init__(self, code: int) -> None:
        super().__init__(f"code {code}")
        self.code = code


class Unconfirmed(Exception):
    """The request may or may not have taken effect."""


class NotSent(Unconfirmed):
    """The request surely took no effect."""


class BotRequests:
    """Paces the requests that use the bot's own token, and sorts their failures."""

    def __init__(self, client: discord.AutoShardedClient) -> None:
        self._client = client
        self._queue = asyncio.Lock()
        self._next_turn_at = 0.0

    async def turn(self) -> None:
        """Wait until one more request may go."""
        async with self._queue:
            await asyncio.sleep(self._next_turn_at - now())
            share = len(self._client.shards) / (self._client.shard_count or 1)
            self._next_turn_at = max(self._next_turn_at, now() + 1 / (REQUESTS_PER_SECOND * share))

    async def send(self, request: Awaitable[Answer]) -> Answer:
        """Await a request. Raises Refused, Unconfirmed or NotSent.

        It has no timeout: cancelled in its wait for a global limit, the library would never lift it.
        """
        try:
            return await request
        except (discord.RateLimited, aiohttp.ClientConnectorError) as error:
            raise NotSent(type(error).__name__) from None
        except discord.HTTPException as error:
            if error.status == 429:  # a block at Discord's edge, or one 429 after another
                wait = float(error.response.headers.get("Retry-After", UNSTATED_BLOCK_S))
                self._next_turn_at = now() + wait
            if error.status == 429 or (error.status == 401 and not error.code):  # not the server's doing
                raise NotSent(f"HTTP {error.status}") from None
            if error.status >= 500:
                raise Unconfirmed(f"HTTP {error.status}") from None
            raise Refused(error.code) from None
        except (aiohttp.ClientError, OSError) as error:
            raise Unconfirmed(type(error).__name__) from None
