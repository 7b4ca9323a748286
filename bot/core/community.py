"""The parts of this package, started and stopped together."""

import logging

import discord

from bot.core.background_jobs import BackgroundJob
from bot.core.bans import Bans
from bot.core.bot_messages import BotMessages
from bot.core.bot_requests import BotRequests
from bot.core.defaults import ServerDefaults
from bot.core.idle_messages import IdleMessages
from bot.features.admin.zone_names import KEPT_FOR_S, forget_zone_names
from bot.features.cup.champion_role import ChampionRoles
from bot.features.daily.morning_post import MorningPosts
from bot.storage.database import Database
from bot.tasks import Tasks, Timer, now

log = logging.getLogger(__name__)


class Community:
    def __init__(self, client: discord.AutoShardedClient, database: Database) -> None:
        requests = BotRequests(client)
        self.defaults = ServerDefaults(database)
        self.bans = Bans(database)
        self._client = client
        self.roles = ChampionRoles(client, database, requests, self.language_of)
        self._tasks = Tasks(on_error=lambda error: log.error("A chore has stopped", exc_info=error))
        self.bot_messages = BotMessages(client, requests, self._tasks)
        self.mornings = MorningPosts(client, database, self.bot_messages, self.language_of)
        self.idle = IdleMessages(client, database, self.bot_messages, self.language_of)
        self._appointments: list[BackgroundJob] = [self.mornings.job, self.idle.job]
        self._zone_names_expiry = Timer(self._tasks, forget_zone_names)
        self._serving = False

    def add(self, job: BackgroundJob) -> None:
        """One that starts with the others, and looks again when they do."""
        self._appointments.append(job)

    def prepare(self) -> None:
        """To be called before the gateway opens, so that the first race finds its defaults."""
        self._tasks.spawn(self.defaults.job.run())
        self._tasks.spawn(self.bans.job.run())

    def start(self) -> None:
        """To be called whenever the client is ready, and so knows its servers."""
        if not self._serving:
            self._serving = True
            for job in *self._appointments, self.roles.job:
                self._tasks.spawn(job.run())

    def look_again(self, guild_id: int) -> None:
        """For a server that has come within reach, or whose setup has changed."""
        if self._serving:
            for job in self._appointments:
                job.wake()
            self.roles.check(guild_id)

    def expire_zone_names(self) -> None:
        """To be called with each look-up of a time zone, so that their names go soon after the last."""
        self._zone_names_expiry.start(now() + KEPT_FOR_S)

    async def close(self) -> None:
        await self.idle.close()
        await self._tasks.close()

    def language_of(self, guild_id: int) -> str:
        guild = self._client.get_guild(guild_id)
        locale = guild.preferred_locale if guild else discord.Locale.american_english
        return self.defaults.language_of(guild_id, locale)
