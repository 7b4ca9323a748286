"""Who may not play where, in memory, so that no tap waits for the database."""

import asyncio

from bot.core.background_jobs import LONGEST_REST_S, BackgroundJob
from bot.errors import Refusal
from bot.language import say
from bot.storage.bans import all_bans, set_banned
from bot.storage.database import Database
from bot.transport.reply import Reply


class Bans:
    """Every server's banned members."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._known: set[tuple[int, int]] = set()
        self._changing = asyncio.Lock()
        self.job = BackgroundJob("Reading the bans", self._reload)

    def is_banned(self, location_id: int, user_id: int) -> bool:
        """Return whether a person is banned in a location."""
        return (location_id, user_id) in self._known

    def refuse_if_banned(self, reply: Reply) -> None:
        """Refuse a person who is banned where they are."""
        if self.is_banned(reply.location.id, reply.user_id):
            raise Refusal(say("A moderator has banned you from playing in this server."))

    async def change(self, guild_id: int, user_id: int, banned: bool) -> None:
        """Store a ban, or lift it."""
        async with self._changing:
            await set_banned(self._database, guild_id, user_id, banned)
            if banned:
                self._known.add((guild_id, user_id))
            else:
                self._known.discard((guild_id, user_id))

    async def _reload(self) -> float:
        async with self._changing:
            self._known = await all_bans(self._database)
        return LONGEST_REST_S
