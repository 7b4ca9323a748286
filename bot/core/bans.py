"""Who may not play where, in memory, so that no tap waits for the database."""

import asyncio

from bot.core.background_jobs import LONGEST_REST_S, BackgroundJob
from bot.storage.bans import all_bans, set_banned
from bot.storage.database import Database


class Bans:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._known: set[tuple[int, int]] = set()
        self._changing = asyncio.Lock()
        self.job = BackgroundJob("Reading the bans", self._reload)

    def bars(self, location_id: int, user_id: int) -> bool:
        return (location_id, user_id) in self._known

    async def change(self, guild_id: int, user_id: int, banned: bool) -> None:
        async with self._changing:
            await set_banned(self._database, guild_id, user_id, banned)
            (self._known.add if banned else self._known.discard)((guild_id, user_id))

    async def _reload(self) -> float:
        async with self._changing:
            self._known = await all_bans(self._database)
        return LONGEST_REST_S
