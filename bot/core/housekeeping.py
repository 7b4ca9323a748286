"""Keeps names current, and deletes what is due: departed servers, idle chats, old marks and backups."""

import asyncio
import logging
from contextlib import suppress
from datetime import UTC, datetime

import discord
from discord.utils import time_snowflake

from bot.core.permissions import serves
from bot.models.locations import CHAT_KEPT_DAYS, SERVER_KEPT_DAYS, Location
from bot.repeats import Repeats
from bot.storage.backup import remove_old_upgrade_backups
from bot.storage.challenges import remove_lapsed_challenges
from bot.storage.chats import chats_idle_since
from bot.storage.daily import forget_spent_attempts
from bot.storage.daily_streaks import forget_ended_streaks
from bot.storage.database import Database, StorageError
from bot.storage.database_location import DatabaseLocation
from bot.storage.erasures import forget_erasures, replace_old_keys
from bot.storage.members import has_played_since, rename_member
from bot.storage.privacy import delete_server, departed_by, note_presence, servers_with_data
from bot.storage.seasons import place_cups
from bot.tasks import Tasks, unix_now
from bot.transport.invocation import Invocation
from game.daily import SECONDS_PER_DAY, day_of

log = logging.getLogger(__name__)

KEEP_FOR_S = SERVER_KEPT_DAYS * SECONDS_PER_DAY
SWEEP_EVERY_S = 3600
SEATS_LINKED_FOR_S = 3600
"""Outlasts any shared race that was open at a deletion, and that must still find the person's seat."""
CHECK_A_NAME_EVERY_S = 60
COMMANDS_WAIT_S = 0.1


class Housekeeping:
    """Notes who and which servers are present, and sweeps out old data every hour."""

    def __init__(
        self, client: discord.AutoShardedClient, database: Database, database_location: DatabaseLocation
    ) -> None:
        self._client = client
        self._database = database
        self._database_location = database_location
        self._tasks = Tasks(on_error=lambda error: log.error("Housekeeping failed", exc_info=error))
        self._sweeping: asyncio.Task[None] | None = None
        self._in_use: set[int] = set()
        """Servers that have the commands but not the bot as a member, and were used since the last sweep."""
        self._names_checked = Repeats(within=CHECK_A_NAME_EVERY_S)

    def start(self) -> None:
        """Start sweeping, unless that is under way. Call it whenever the client is ready."""
        if self._sweeping is None or self._sweeping.done():
            self._sweeping = self._tasks.spawn(self._sweep_for_ever())

    async def close(self) -> None:
        await self._tasks.close()

    async def joined(self, guild_id: int) -> None:
        """Note that a server has added the bot, which keeps its data."""
        await self._note_presence([guild_id], [])

    async def left(self, guild_id: int) -> None:
        """Note that a server has removed the bot, which starts the wait before its data is deleted."""
        self._in_use.discard(guild_id)
        await self._note_presence([], [guild_id])

    async def saw(self, invocation: Invocation) -> None:
        """Note an interaction's server and the person's name.

        A tap never waits for that. A command does briefly, so that it shows the new name.
        """
        location = invocation.location
        if self._tasks.closed:
            return
        is_without_bot = location.is_server and self._client.get_guild(location.id) is None
        if is_without_bot and location.id not in self._in_use:
            self._in_use.add(location.id)
            self._tasks.spawn(self._note_presence([location.id], []))
        was_checked = self._names_checked.is_repeat((location.id, invocation.user_id, invocation.user_name))
        if was_checked and invocation.is_tap:
            return
        renaming = self._tasks.spawn(self._rename(location.id, invocation.user_id, invocation.user_name))
        if not invocation.is_tap:
            await asyncio.wait([renaming], timeout=COMMANDS_WAIT_S)

    async def _rename(self, guild_id: int, user_id: int, name: str) -> None:
        with suppress(StorageError):  # a later command or tap makes up for it
            await rename_member(self._database, guild_id, user_id, name)

    async def _note_presence(self, present: list[int], absent: list[int]) -> None:
        with suppress(StorageError):  # the next sweep makes up for it
            await note_presence(self._database, present, absent, int(unix_now()))

    async def _sweep_for_ever(self) -> None:
        while True:
            remove_old_upgrade_backups(self._database_location, unix_now())
            try:
                await self._database.erase_remnants()  # which a stop may have cut short
                await self._sweep()
                await self._sweep_chats()
            except StorageError as error:
                log.warning("Housekeeping will try again in an hour: %s", error)
            await asyncio.sleep(SWEEP_EVERY_S)

    async def _sweep(self) -> None:
        """Delete what is due. It also finds the servers that removed or added the bot while offline."""
        stored = set(filter(self._is_ours, await servers_with_data(self._database)))
        used = set(self._in_use)
        at = int(unix_now())
        present = used | {guild.id for guild in self._client.guilds}
        await note_presence(self._database, present, stored - present, at)
        self._in_use -= used
        await forget_spent_attempts(self._database, day_of(at))
        await forget_ended_streaks(self._database, day_of(at))
        await forget_erasures(self._database, day_of(at))
        unlink_before = datetime.fromtimestamp(at - SEATS_LINKED_FOR_S, UTC)
        await replace_old_keys(self._database, time_snowflake(unlink_before))
        await remove_lapsed_challenges(self._database, at)
        for guild_id in stored:  # after an upgrade, before anyone asks for their season
            await place_cups(self._database, guild_id)
        for guild_id in filter(self._is_ours, await departed_by(self._database, at - KEEP_FOR_S)):
            # Stored play outweighs a departure, which an older version noted however much people played.
            has_played = await has_played_since(self._database, guild_id, at - KEEP_FOR_S)
            if not has_played and guild_id not in self._in_use:
                await delete_server(self._database, guild_id, day_of(at))
                log.info(
                    "Deleted the data of server %d, which has been without the bot for 30 days", guild_id
                )

    async def _sweep_chats(self) -> None:
        if 0 not in self._client.shards:  # on which Discord sends every private chat
            return
        idle_since = int(unix_now()) - CHAT_KEPT_DAYS * SECONDS_PER_DAY
        for chat_id in await chats_idle_since(self._database, idle_since):
            await delete_server(self._database, chat_id, day_of(unix_now()))
            log.info("Deleted the data of chat %d, where nobody played for %d days", chat_id, CHAT_KEPT_DAYS)

    def _is_ours(self, guild_id: int) -> bool:
        return serves(self._client, Location(guild_id))
