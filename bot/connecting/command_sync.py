"""Registers the commands with Discord, if what it holds differs from them."""

import logging
from typing import Any

import discord
from discord import app_commands
from discord.http import Route

from bot.connecting.installs import offer_where_installable
from bot.views.frame import Json

log = logging.getLogger(__name__)

# Any field that is not named here is compared, so a new kind of change can never be missed.
_SET_BY_DISCORD = {"id", "application_id", "version", "name_localized", "description_localized"}
_SUPERSEDED = {"dm_permission", "default_permission"}
_UNORDERED = {"contexts", "integration_types", "channel_types"}


async def sync_commands(tree: app_commands.CommandTree[discord.Client]) -> None:
    offer_where_installable(tree)
    if _by_name(await _wanted(tree)) != _by_name(await registered_commands(tree.client)):
        await tree.sync()  # an overwrite keeps the commands that have not changed, and their ids
        log.info("Registered the commands with Discord")


async def _wanted(tree: app_commands.CommandTree[discord.Client]) -> list[Json]:
    if translator := tree.translator:
        return [await command.get_translated_payload(tree, translator) for command in tree.get_commands()]
    return [command.to_dict(tree) for command in tree.get_commands()]


async def registered_commands(client: discord.Client) -> list[Json]:
    """The library's `fetch_commands` does not ask for the translations, and misreads the installs."""
    route = Route("GET", "/applications/{application_id}/commands", application_id=client.application_id)
    commands: list[Json] = await client.http.request(route, params={"with_localizations": "true"})
    return commands


def _by_name(commands: list[Json]) -> dict[tuple[int, str], Json]:
    return {(command["type"], command["name"]): _meaning(command) for command in commands}


def _meaning(part: Json) -> Json:
    """A command, option or choice, without the differences in how Discord and the library write it."""
    meaning: Json = {}
    for field, value in part.items():
        if field in _SET_BY_DISCORD | _SUPERSEDED or _is_unset(value):
            continue
        if field in ("options", "choices"):
            meaning[field] = [_meaning(inner) for inner in value]
        elif field in _UNORDERED:
            meaning[field] = sorted(value)
        elif field == "default_member_permissions":
            meaning[field] = int(value)
        else:
            meaning[field] = value
    return meaning


def _is_unset(value: Any) -> bool:
    """Zero is a value: as permissions, it means administrators only."""
    return value is False or value in (None, "", [], {})
