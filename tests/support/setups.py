"""A server on the offline Discord that a moderator sets up, and a calendar that tests can turn."""

import asyncio
from datetime import UTC, datetime
from unittest.mock import patch

from discord import Permissions

from bot.demo.offline.world import Person, Posting, Role
from bot.tasks import now
from tests.support import screen

POSTING = Permissions(view_channel=True, send_messages=True, embed_links=True)
EVERYTHING = POSTING | Permissions(manage_roles=True)
CHAMPION = Role(31, "Champion", position=2)
STAFF = Role(32, "Staff", (EVERYTHING | Permissions(manage_guild=True)).value, position=8)
MOD = Person(9, "Mod", STAFF.permissions, roles=(STAFF.id,))
HOUR = 3600


class Calendar:
    """The bot's time of day, which follows the virtual clock."""

    def __init__(self, start):
        self.jump_to(start)

    def jump_to(self, moment):
        self._offset = utc(moment) - now()

    def now(self):
        return datetime.fromtimestamp(self._offset + now(), UTC)

    async def wait_until(self, moment):
        await asyncio.sleep(utc(moment) - self.now().timestamp())

    def in_force(self):
        return patch("bot.tasks.utcnow", self.now)


def utc(moment):
    return datetime.fromisoformat(moment).replace(tzinfo=UTC).timestamp()


async def furnish(wire, permissions=EVERYTHING):
    guild_id = wire.channels[0].guild_id
    await wire.discord.servers.grant_bot(guild_id, permissions)
    for role in CHAMPION, STAFF:
        await wire.discord.servers.save_role(guild_id, role)


async def set_up(wire, who=MOD, **options):
    interaction = await wire.discord.slash(who, wire.channels[0], "race-admin setup", **options)
    return interaction.message


async def setup_text(wire, who=MOD, **options):
    return screen.text((await set_up(wire, who, **options)).body)


def posts(wire):
    return [
        message for message in wire.discord.world.messages.values() if isinstance(message.origin, Posting)
    ]
