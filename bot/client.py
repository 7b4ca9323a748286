"""The Discord client: it sets the features up, and routes what comes in."""

import logging
from importlib import import_module
from typing import Any

import discord
from discord import app_commands

from bot.connecting.steady_client import SteadyClient
from bot.core.answering import answering
from bot.core.context import Context
from bot.core.housekeeping import Housekeeping
from bot.core.translator import CatalogueTranslator
from bot.errors import Refusal
from bot.features import FEATURES
from bot.language import say, speaking
from bot.racing.arena import Arena
from bot.settings import Settings
from bot.storage.database import Database, StorageError
from bot.storage.database_location import locate
from bot.transport.incoming import Inbox
from bot.transport.invocation import Invocation
from bot.transport.reply import Reply

log = logging.getLogger(__name__)


class TreasureRace(SteadyClient):
    """The bot. It sets up each feature, and passes Discord's events on to the core."""

    def __init__(self, settings: Settings, database: Database) -> None:
        super().__init__(settings)
        self._inbox = Inbox(self)
        self.arena = Arena(settings, database, self._inbox.clock)
        self.tree = _CommandTree(self)
        self.context = Context(self, self.tree, settings, self.arena)
        self.housekeeping = Housekeeping(self, database, locate(settings.database_url.get_secret_value()))
        self._route = answering(self.context.buttons.route)
        for name in FEATURES:
            import_module(f"bot.features.{name}.setup").setup(self.context)
        self.command_names = self.context.commands.names

    async def setup_hook(self) -> None:
        await super().setup_hook()
        await self.tree.set_translator(CatalogueTranslator())
        self.sync_in_background(self.tree)
        self.context.load_caches()

    def shared_language(self, location_id: int, locale: discord.Locale) -> str:
        """Return the language of the messages that everyone in a location sees."""
        return self.context.defaults.language_of(location_id, locale)

    async def close(self) -> None:
        await self._inbox.close()
        await self.arena.close()
        await self.housekeeping.close()
        await self.context.close()
        await super().close()

    async def on_ready(self) -> None:
        shards = f"{', '.join(map(str, self.shards))} of {self.shard_count}"
        log.info("Ready as %s; servers: %d; shards: %s", self.user, len(self.guilds), shards)
        self.housekeeping.start()
        self.context.jobs.start()

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.arena.note_outage(lambda location: location.shard(self.shard_count) == shard_id)
        self._inbox.disconnected()

    async def on_interaction_missed(self, interaction: discord.Interaction) -> None:
        """Note an outage where a tap came so late that Discord had already shown it as failed."""
        missed_in = Reply(interaction).location
        self.arena.note_outage(lambda location: location == missed_in)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self.arena.lose(channel.id)
        await self.context.changes.channel_lost(channel.guild.id, channel.id)

    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        self.arena.lose(thread.thread_id)
        await self.context.changes.channel_lost(thread.guild_id, thread.thread_id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self.arena.lose(guild.id)
        await self.housekeeping.left(guild.id)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self.context.changes.server_changed(guild.id)
        await self.housekeeping.joined(guild.id)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        self.context.changes.server_changed(guild.id)

    async def on_guild_role_update(self, _before: discord.Role, after: discord.Role) -> None:
        self.context.changes.roles_changed(after.guild.id)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Route a tap by its `custom_id`. The library's views miss early clicks, so none is used."""
        if interaction.type is discord.InteractionType.component:
            await self.housekeeping.saw(Invocation(interaction))
            try:
                await self._route(interaction)
            except Exception as error:
                await _report_error(Reply(interaction), error)


def what_features_register(settings: Settings) -> Context:
    """Set the features up in a bot that never connects, for checks that must work without a database."""
    return TreasureRace(settings, _NoDatabase()).context


class _NoDatabase:
    def __getattr__(self, name: str) -> Any:
        raise StorageError("No database is open.")


class _CommandTree(app_commands.CommandTree[TreasureRace]):
    """The library's tree, with the check for a ban and a plain answer to any error."""

    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        if interaction.type is discord.InteractionType.autocomplete:
            return True  # it takes no message for an answer, and comes with every keystroke
        reply = Reply(interaction)
        await self.client.housekeeping.saw(reply)
        name = interaction.command.qualified_name if interaction.command else ""
        with speaking(reply.language):
            try:
                self.client.context.commands.refuse_if_banned(reply, name)
            except Refusal as refusal:
                await reply.tell(str(refusal))
                return False
        return True

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        cause = error.original if isinstance(error, app_commands.CommandInvokeError) else error
        if interaction.type is discord.InteractionType.autocomplete:
            log.warning("Suggested nothing for interaction %d: %r", interaction.id, cause)
        else:
            await _report_error(Reply(interaction), cause)


async def _report_error(reply: Reply, error: Exception) -> None:
    """Tell the person that something failed. The fault's own text goes to the log, never to the chat."""
    with speaking(reply.language):
        if isinstance(error, app_commands.TransformerError | app_commands.CommandNotFound):
            await reply.tell(say("I don't know that command or option. Pick one from Discord's list."))
        elif isinstance(error, StorageError):
            log.error("The database failed: %s", error)
            await reply.tell(say("The database is not answering. Try again in a moment."))
        else:
            log.error("Interaction %d failed", reply.id, exc_info=error)
            await reply.tell(say("Something went wrong on my side. Please try again."))
