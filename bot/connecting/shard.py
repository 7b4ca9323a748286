"""Keeps one shard's gateway connection open.

discord.py's own loop ends the program on some passing failures, and tries others again with no pause or
with an ever longer traceback. So the loop is ours, and the library speaks the protocol.
"""

import asyncio
import logging
import math
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import discord
from discord.gateway import DiscordWebSocket

from bot.connecting.advice import lasting_fault, passing_fault
from bot.connecting.retries import Retries
from bot.connecting.sessions import SessionStarts
from bot.tasks import now

log = logging.getLogger(__name__)

OPEN_WITHIN_S = 90
"""Longer than the library's wait for HELLO, after which it closes the socket itself."""
CLOSE_WITHIN_S = 1
STEADY_AFTER_S = 30
RESUME_TRIES = 5
"""After these, a new session is started, as the old one's address may be gone for good."""
END_SESSION, KEEP_SESSION = 1000, 4000
"""Close codes."""


class ShardConnection:
    def __init__(
        self,
        client: discord.Client,
        shard_id: int,
        starts: SessionStarts,
        on_live: Callable[[DiscordWebSocket], None],
    ) -> None:
        self._client, self._id, self._starts, self._on_live = client, shard_id, starts, on_live
        self._socket: DiscordWebSocket | None = None
        self._resumes_left = 0
        self._live_since = math.inf

    async def keep_open(self) -> None:
        """Ends only by being cancelled, or with a HostError."""
        retries = Retries(f"Shard {self._id}")
        try:
            while True:
                try:
                    await self._listen()
                except Exception as error:
                    was_steady = now() - self._live_since >= STEADY_AFTER_S
                    self._client.dispatch("disconnect")
                    self._client.dispatch("shard_disconnect", self._id)
                    await self._close(KEEP_SESSION)
                    if was_steady:
                        retries.reset()
                    if was_steady and passing_fault(error) and not lasting_fault(error):
                        # Discord asks for this every few hours.
                        log.info("Shard %d is reconnecting", self._id)
                    else:
                        await retries.pause_after(error)
        finally:
            await self._close(END_SESSION)

    async def _listen(self) -> None:
        self._live_since = math.inf
        socket = self._socket = await self._open()
        welcomes = [socket.wait_for(event, lambda _data: True) for event in ("READY", "RESUMED")]
        async with asyncio.timeout(OPEN_WITHIN_S):
            while not any(welcome.done() for welcome in welcomes):
                await socket.poll_event()
        self._live_since, self._resumes_left = now(), RESUME_TRIES
        self._on_live(socket)
        log.info("Shard %d is connected", self._id)
        while True:
            await socket.poll_event()

    async def _open(self) -> DiscordWebSocket:
        # `initial` turns off the library's own pause before a new session.
        dial = partial(DiscordWebSocket.from_client, self._client, shard_id=self._id, initial=True)
        last = self._socket
        if last and last.session_id and self._resumes_left:
            self._resumes_left -= 1
            async with asyncio.timeout(OPEN_WITHIN_S):
                return await dial(
                    resume=True, gateway=last.gateway, session=last.session_id, sequence=last.sequence
                )
        async with self._starts.turn() as gateway, asyncio.timeout(OPEN_WITHIN_S):
            return await dial(gateway=gateway)

    async def _close(self, code: int) -> None:
        if self._socket:
            with suppress(TimeoutError):
                async with asyncio.timeout(CLOSE_WITHIN_S):
                    await self._socket.close(code)
