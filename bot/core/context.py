"""What the core gives each feature's `setup`."""

import logging

import discord
from discord import app_commands

from bot.core.background_jobs import BackgroundJobs
from bot.core.bans import Bans
from bot.core.bot_messages import BotMessages
from bot.core.bot_requests import BotRequests
from bot.core.buttons import Buttons
from bot.core.changes import Changes, OpenEvents
from bot.core.commands import Commands
from bot.core.defaults import ServerDefaults
from bot.core.idle_messages import IdleMessages
from bot.core.shared_screens import SharedScreens
from bot.racing.arena import Arena
from bot.settings import Settings
from bot.tasks import Tasks
from bot.workers import Worker

log = logging.getLogger(__name__)


class Context:
    """The parts that all features share. It holds no feature's service."""

    def __init__(
        self,
        client: discord.AutoShardedClient,
        tree: app_commands.CommandTree[discord.Client],
        settings: Settings,
        arena: Arena,
    ) -> None:
        # What a feature works with.
        self.client = client
        self.settings = settings
        self.arena = arena
        self.database = arena.database
        self.renderer = Worker()
        self.tasks = Tasks(on_error=lambda error: log.error("A background task failed", exc_info=error))
        self.events = OpenEvents()
        self.defaults = ServerDefaults(self.database)
        self.bans = Bans(self.database)
        self.bot_requests = BotRequests(client)
        self.bot_messages = BotMessages(client, self.bot_requests, self.tasks)

        # What a feature registers with.
        self.commands = Commands(tree, self.bans)
        self.buttons = Buttons(self.bans)
        self.jobs = BackgroundJobs()
        self.idle_messages = IdleMessages(client, self.database, self.bot_messages, self.language_of)
        self.changes = Changes(self.events, self.idle_messages, self.jobs)
        self.screens = SharedScreens()

        self.jobs.add(self.idle_messages.job)

    def language_of(self, guild_id: int) -> str:
        """Return the language of the messages that everyone in a server sees."""
        guild = self.client.get_guild(guild_id)
        locale = guild.preferred_locale if guild else discord.Locale.american_english
        return self.defaults.language_of(guild_id, locale)

    def load_caches(self) -> None:
        """Start reading the defaults and bans, before the gateway opens, so the first race has them."""
        self.tasks.spawn(self.defaults.job.run())
        self.tasks.spawn(self.bans.job.run())

    async def close(self) -> None:
        """Stop all background work."""
        await self.idle_messages.close()
        await self.jobs.close()
        await self.tasks.close()
        self.renderer.close()
