"""Deletes what is due: a server's data once the bot has been out of it for 30 days, and old marks."""

import asyncio
import logging
from contextlib import suppress

import discord

from bot.storage.daily import forget_spent_attempts
from bot.storage.database import Database, StorageError
from bot.storage.privacy import delete_server, departed_by, note_presence, servers_with_data
from bot.tasks import Tasks, unix_now
from game.daily import SECONDS_PER_DAY, day_of

log = logging.getLogger(__name__)

KEEP_FOR_S = 30 * SECONDS_PER_DAY
SWEEP_EVERY_S = 3600


class Housekeeping:
    def __init__(self, client: discord.AutoShardedClient, database: Database) -> None:
        self._client, self._database = client, database
        self._tasks = Tasks(on_error=lambda error: log.error("Housekeeping has stopped", exc_info=error))
        self._sweeping: asyncio.Task[None] | None = None

    def start(self) -> None:
        """To be called whenever the client is ready, and so knows its servers."""
        if self._sweeping is None or self._sweeping.done():
            self._sweeping = self._tasks.spawn(self._sweep_for_ever())

    async def close(self) -> None:
        await self._tasks.close()

    async def joined(self, guild_id: int) -> None:
        await self._note([guild_id], [])

    async def left(self, guild_id: int) -> None:
        await self._note([], [guild_id])

    async def _note(self, present: list[int], absent: list[int]) -> None:
        with suppress(StorageError):  # the next sweep makes up for it
            await note_presence(self._database, present, absent, int(unix_now()))

    async def _sweep_for_ever(self) -> None:
        while True:
            try:
                await self._sweep()
            except StorageError as error:
                log.warning("Housekeeping will try again in an hour: %s", error)
            await asyncio.sleep(SWEEP_EVERY_S)

    async def _sweep(self) -> None:
        """Also catches the servers that removed or added the bot while it was offline."""
        stored = set(filter(self._is_ours, await servers_with_data(self._database)))
        present, at = {guild.id for guild in self._client.guilds}, int(unix_now())
        await note_presence(self._database, present, stored - present, at)
        await forget_spent_attempts(self._database, day_of(at))
        for guild_id in filter(self._is_ours, await departed_by(self._database, at - KEEP_FOR_S)):
            await delete_server(self._database, guild_id)
            log.info("Deleted the data of server %d, which removed the bot 30 days ago", guild_id)

    def _is_ours(self, guild_id: int) -> bool:
        """Other processes see to the servers on their own shards."""
        return (guild_id >> 22) % (self._client.shard_count or 1) in self._client.shards
