"""A Discord client that only a wrong token or setting can stop."""

import asyncio
import logging
from collections.abc import Callable, Collection
from functools import partial

import discord
from discord import app_commands

from bot.connecting.backoff import Backoff
from bot.connecting.command_sync import registered_commands, sync_commands
from bot.connecting.login import login_attempt
from bot.connecting.ownership import refuse_foreign_commands
from bot.connecting.sessions import SessionStarts
from bot.connecting.shard import ShardConnection
from bot.settings import Settings
from bot.tasks import Tasks
from bot.transport.library import divert_interactions, prepare_shards

log = logging.getLogger(__name__)

LONGEST_SYNC_PAUSE_S = 15 * 60
LONGEST_HIDDEN_WAIT_S = 30
"""The library sleeps through a shorter rate limit by itself, and reports a longer one."""


class SteadyClient(discord.AutoShardedClient):
    def __init__(self, settings: Settings, command_names: Collection[str] = ()) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            max_messages=None,
            max_ratelimit_timeout=LONGEST_HIDDEN_WAIT_S,
            **settings.model_dump(include={"shard_count", "shard_ids"}, exclude_none=True),
        )
        self._login_settings = settings
        self.command_names = command_names
        self._syncing = Tasks(on_error=lambda error: log.error("The commands are not registered: %s", error))
        self._connecting = Tasks(on_error=lambda _error: None)  # `connect` raises it

    async def login(self, token: str) -> None:
        await Backoff("Logging in").until_done(partial(self._log_in_once, token))

    async def setup_hook(self) -> None:
        """Refuse another program's application. It ends each login, so no interaction has arrived yet."""
        registered = await registered_commands(self)
        refuse_foreign_commands(registered, self.command_names, self.application_id, self._login_settings)

    def pass_interactions_through(self, gate: Callable[[Callable[[], None]], None]) -> None:
        """Hand the gate each interaction's handling, which it may run at once, later or never."""
        handle = divert_interactions(self, lambda event: gate(partial(handle, event)))

    def sync_in_background(self, tree: app_commands.CommandTree[discord.Client]) -> None:
        if self.shard_ids is None or 0 in self.shard_ids:  # commands are global, so one process is enough
            backoff = Backoff("Registering the commands", LONGEST_SYNC_PAUSE_S)
            self._syncing.spawn(backoff.until_done(partial(sync_commands, tree)))

    async def connect(self, *, reconnect: bool = True) -> None:
        """Returns once the client is closed, and always reconnects until then."""
        connection = self._connecting.spawn(self._keep_shards_open())
        try:
            await asyncio.wait([connection])
        finally:
            await self._connecting.close()
        if not connection.cancelled():
            connection.result()

    async def close(self) -> None:
        await self._syncing.close()
        await self._connecting.close()
        await super().close()

    async def _log_in_once(self, token: str) -> None:
        async with login_attempt(self, self._login_settings):
            await super().login(token)

    async def _keep_shards_open(self) -> None:
        starts = SessionStarts(self)
        count = self.shard_count or (await Backoff("Connecting").until_done(starts.ask_discord))["shards"]
        ids = self.shard_ids or range(count)
        prepare_shards(self, count, ids)
        shards = [ShardConnection(self, one, starts) for one in ids]
        await asyncio.gather(*(self._connecting.spawn(shard.keep_open()) for shard in shards))
