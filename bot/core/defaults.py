"""Every server's default difficulty, mode and language, in memory, so that no race waits for the database."""

import asyncio
from dataclasses import replace

import discord

from bot.core.background_jobs import LONGEST_REST_S, BackgroundJob
from bot.language import language_for
from bot.models.setup import Defaults
from bot.storage.database import Database
from bot.storage.setups import all_defaults, save_defaults


class ServerDefaults:
    """The defaults that each server's moderators have chosen."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._known: dict[int, Defaults] = {}
        self._changing = asyncio.Lock()
        self._loaded = False
        self.job = BackgroundJob("Reading the servers' defaults", self._reload)

    def of(self, location_id: int) -> Defaults:
        """Return a location's defaults, which are the bot's own where none are chosen."""
        return self._known.get(location_id, Defaults())

    def language_of(self, location_id: int, locale: discord.Locale) -> str:
        """Return the moderators' choice of language, or else the nearest to the location's `locale`."""
        return language_for(self.of(location_id).language or locale.value)

    async def change(self, guild_id: int, **chosen: str) -> None:
        """Store these fields of a server's defaults, and keep the rest."""
        if not self._loaded:
            await self._reload()
        async with self._changing:
            defaults = replace(self.of(guild_id), **chosen)
            await save_defaults(self._database, guild_id, defaults)
            self._known[guild_id] = defaults

    async def _reload(self) -> float:
        """Read them all. A server has one process, so only deleting its data changes them from outside."""
        async with self._changing:
            self._known = await all_defaults(self._database)
            self._loaded = True
        return LONGEST_REST_S
