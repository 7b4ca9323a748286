"""Keeps each server's champion's role on the winner of its latest cup.

Nothing here acts on an event. It compares who should have the role with who was given it, so whatever a
crash, a void final or a lost permission leaves undone is put right the next time that it looks.
"""

import logging
from collections.abc import Callable, Iterable
from contextlib import suppress

import discord

from bot.core.background_jobs import LONGEST_REST_S, BackgroundJob
from bot.core.bot_requests import BotRequests, Refused, Unconfirmed
from bot.core.permissions import role_obstacle, server_in_reach
from bot.language import say, speaking
from bot.models.setup import Cause, ChampionRole, RoleGrant
from bot.storage.cup_finals import latest_champion
from bot.storage.database import Database, StorageError
from bot.storage.setups import (
    champion_role,
    confirm_grant,
    forget_grant,
    grants_in,
    note_grant,
    pause_champion_role,
    servers_with_roles,
)
from bot.tasks import now
from bot.transport.library import bot_request

log = logging.getLogger(__name__)

RETRY_AFTER_S = 120
_NOT_IN_SERVER = (10007, 10013)


class ChampionRoles:
    """Gives and takes the champion's role, in a background job."""

    def __init__(
        self,
        client: discord.Client,
        database: Database,
        requests: BotRequests,
        language_of: Callable[[int], str],
    ) -> None:
        self._language_of = language_of
        self._client = client
        self._database = database
        self._requests = requests
        self._to_check: set[int] = set()
        self._to_release: set[RoleGrant] = set()
        self._check_all_at = 0.0
        self.job = BackgroundJob("Passing on the champions' roles", self._check_servers)

    def check(self, guild_id: int) -> None:
        """Have a server's role checked soon. It neither waits nor fails."""
        self._to_check.add(guild_id)
        self.job.wake()

    def release(self, grants: Iterable[RoleGrant]) -> None:
        """Take back roles whose record has been deleted with their owner's data."""
        for grant in grants:
            self._to_release.add(grant)
            self.check(grant.guild_id)

    async def _check_servers(self) -> float:
        """Do all that is waiting, and return how long to rest."""
        if now() >= self._check_all_at:
            self._to_check.update(await servers_with_roles(self._database))
            self._check_all_at = now() + LONGEST_REST_S
        for grant in list(self._to_release):
            with suppress(Unconfirmed):
                with suppress(Refused):
                    await self._set_role(grant, give=False)
                self._to_release.remove(grant)
        for guild_id in list(self._to_check):
            self._to_check.remove(guild_id)
            try:
                await self._check_server(guild_id)
            except (Unconfirmed, StorageError) as fault:
                log.warning("Server %d's champion's role will be tried again: %s", guild_id, fault)
                self._to_check.add(guild_id)
        return RETRY_AFTER_S if self._to_check or self._to_release else self._check_all_at - now()

    async def _check_server(self, guild_id: int) -> None:
        guild = server_in_reach(self._client, guild_id)
        if not guild:
            return
        chosen = await champion_role(self._database, guild_id)
        champion = await latest_champion(self._database, guild_id) if chosen else None
        wanted = RoleGrant(guild_id, chosen.role_id, champion) if chosen and champion else None
        noted = await grants_in(self._database, guild_id)
        for grant in noted:
            if not chosen or grant.role_id != chosen.role_id:
                await self._take_former_role(guild, grant)
        if not chosen or role_obstacle(guild, chosen):
            return
        try:
            for grant in noted:
                if grant.role_id == chosen.role_id and grant != wanted:
                    await self._take(grant)
            if wanted and not noted.get(wanted):
                await self._give(wanted)
        except Refused as refusal:
            log.warning("Server %d's champion's role is paused: %s", guild_id, refusal)
            await pause_champion_role(self._database, guild_id, chosen.role_id, refusal.code)

    async def _give(self, grant: RoleGrant) -> None:
        if await note_grant(self._database, grant):
            await self._set_role(grant, give=True)
            if not await confirm_grant(self._database, grant):  # a release may have come too early
                self.release([grant])

    async def _take(self, grant: RoleGrant) -> None:
        await note_grant(self._database, grant)
        await self._set_role(grant, give=False)
        await forget_grant(self._database, grant)

    async def _take_former_role(self, guild: discord.Guild, grant: RoleGrant) -> None:
        """Try once to take back a role that is no longer the champion's.

        Setup no longer shows this role, so a refusal has nothing to pause.
        """
        obstacle = role_obstacle(guild, ChampionRole(grant.role_id))
        if obstacle is None or obstacle.cause is Cause.ROLE_MODERATES:
            with suppress(Refused):
                await self._take(grant)
        await forget_grant(self._database, grant)

    async def _set_role(self, grant: RoleGrant, give: bool) -> None:
        with speaking(self._language_of(grant.guild_id)):
            # Translators: a reason in the server's audit log.
            reason = say("The champion's role follows the latest cup")
        method = "PUT" if give else "DELETE"
        path = "/guilds/{guild_id}/members/{user_id}/roles/{role_id}"
        ids = {"guild_id": grant.guild_id, "user_id": grant.user_id, "role_id": grant.role_id}
        await self._requests.turn()
        try:
            await self._requests.send(bot_request(self._client, method, path, ids, reason=reason))
        except Refused as refusal:
            if refusal.code not in _NOT_IN_SERVER:
                raise
