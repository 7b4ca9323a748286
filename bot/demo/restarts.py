"""Runs the bot, and starts it again when the page asks."""

import asyncio
import signal

from bot.demo.offline.server import OfflineDiscord
from bot.service import serve
from bot.settings import Settings


class RestartableBot:
    def __init__(self, settings: Settings, discord: OfflineDiscord) -> None:
        self._settings, self._discord = settings, discord
        self._stopping: asyncio.Event | None = None

    async def run(self) -> None:
        """Until Ctrl-C."""
        while True:
            await serve(self._settings, grace=0)
            if not self._stopping:
                return
            self._discord.gateway.shards.clear()
            self._stopping.set()
            self._stopping = None

    async def restart(self) -> None:
        """Stops it as a host would, and returns when the next one is connected."""
        if not self._stopping:
            self._stopping = asyncio.Event()
            signal.raise_signal(signal.SIGTERM)
        await self._stopping.wait()
        await self._discord.until_connected()
