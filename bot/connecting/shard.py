"""Keeps one shard's gateway connection open.

discord.py's own loop ends the program on some passing failures, and tries others again with no pause or
with an ever longer traceback. So the loop is ours, and the library speaks the protocol.
"""

import asyncio
import logging
import math
from contextlib import suppress

import discord
from yarl import URL

from bot.connecting.advice import lasting_fault, passing_fault
from bot.connecting.backoff import Backoff
from bot.connecting.sessions import SessionStarts
from bot.tasks import now
from bot.transport.library import GatewaySession, GatewaySocket, emit, forget_server
from bot.views.frame import Json

log = logging.getLogger(__name__)

OPEN_WITHIN_S = 90
"""Longer than the library's wait for HELLO, after which it closes the socket itself."""
CLOSE_WITHIN_S = 1
STEADY_AFTER_S = 30
OWN_ADDRESS_WITHIN_S = 5
"""A session's own address may be gone for good, so it gets one short try."""
RESUME_TRIES = 5
END_SESSION, KEEP_SESSION = 1000, 4000
"""The close codes that the bot sends."""
SESSION_IS_OVER = (4007, 4009)
"""The close codes with which Discord asks for a new session."""


class ShardConnection:
    def __init__(self, client: discord.AutoShardedClient, shard_id: int, starts: SessionStarts) -> None:
        self._client, self._id, self._starts = client, shard_id, starts
        self._socket: GatewaySocket | None = None
        self._main_address = URL()
        self._resumes_tried = 0
        self._live_since = math.inf

    async def keep_open(self) -> None:
        """Ends only by being cancelled, or with a HostError."""
        backoff = Backoff(f"Shard {self._id}")
        try:
            while True:
                try:
                    await self._listen()
                except Exception as error:
                    was_steady = now() - self._live_since >= STEADY_AFTER_S
                    emit(self._client, "disconnect")
                    emit(self._client, "shard_disconnect", self._id)
                    await self._close(KEEP_SESSION)
                    if was_steady:
                        backoff.reset()
                    if was_steady and passing_fault(error) and not lasting_fault(error):
                        # Discord asks for this every few hours.
                        log.info("Shard %d is reconnecting", self._id)
                    else:
                        await backoff.pause_after(error)
        finally:
            await self._close(END_SESSION)

    async def _listen(self) -> None:
        self._live_since = math.inf
        session = self._session_to_resume()
        socket = await (self._resume(session) if session else self._start_session())
        self._live_since, self._resumes_tried = now(), 0
        log.info("Shard %d is connected", self._id)
        await socket.listen()

    def _session_to_resume(self) -> GatewaySession | None:
        last = self._socket
        if last is None or last.close_code in SESSION_IS_OVER or self._resumes_tried >= RESUME_TRIES:
            return None
        return last.session

    async def _resume(self, session: GatewaySession) -> GatewaySocket:
        """The main address either resumes the session too, or says that it is invalid."""
        is_first = not self._resumes_tried
        self._resumes_tried += 1
        address = session.address if is_first else self._main_address
        async with asyncio.timeout(OWN_ADDRESS_WITHIN_S if is_first else OPEN_WITHIN_S):
            socket = self._socket = await GatewaySocket.open(self._client, self._id, address, session)
            await socket.until_welcomed()
        return socket

    async def _start_session(self) -> GatewaySocket:
        async with self._starts.turn() as address, asyncio.timeout(OPEN_WITHIN_S):
            socket = self._socket = await GatewaySocket.open(self._client, self._id, address, None)
        self._main_address = address
        async with asyncio.timeout(OPEN_WITHIN_S):
            if ready := await socket.until_welcomed():
                self._forget_servers_missing_from(ready)
        return socket

    def _forget_servers_missing_from(self, ready: Json) -> None:
        """They removed the bot between two sessions. The library would keep them for ever."""
        cached = {guild.id for guild in self._client.guilds if guild.shard_id == self._id}
        for guild_id in cached - {int(guild["id"]) for guild in ready["guilds"]}:
            forget_server(self._client, guild_id)

    async def _close(self, code: int) -> None:
        if self._socket:
            with suppress(TimeoutError):
                async with asyncio.timeout(CLOSE_WITHIN_S):
                    await self._socket.close(code)
