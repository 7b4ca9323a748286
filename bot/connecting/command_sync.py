"""Registers the commands with Discord, if what it holds differs from them."""

import logging
from typing import Any

import discord
from discord import app_commands

from bot.connecting.installs import offer_where_installable
from bot.transport.library import bot_request, command_payloads
from bot.views.frame import Json

log = logging.getLogger(__name__)

# Any field that is not named here is compared, so a new kind of change can never be missed.
_SET_BY_DISCORD = {"id", "application_id", "version", "name_localized", "description_localized"}
_SUPERSEDED = {"dm_permission", "default_permission"}
_UNORDERED = {"contexts", "integration_types", "channel_types"}
_ENTRY_POINT = 4
"""The type of command that Discord adds when Activities are switched on. No overwrite may leave it out."""


async def sync_commands(tree: app_commands.CommandTree[discord.Client]) -> None:
    offer_where_installable(tree)
    registered = await _listed(tree.client)
    wanted = await command_payloads(tree) + [one for one in registered if _is_entry_point(one)]
    if _by_name(wanted) != _by_name(registered):
        # An overwrite keeps the commands that have not changed, and their ids.
        await bot_request(tree.client, "PUT", _path(tree.client), json=list(map(_as_sent, wanted)))
        log.info("Registered the commands with Discord")


async def registered_commands(client: discord.Client) -> list[Json]:
    """Those that a program has registered."""
    return [command for command in await _listed(client) if not _is_entry_point(command)]


async def _listed(client: discord.Client) -> list[Json]:
    """The library's `fetch_commands` does not ask for the translations, and misreads the installs."""
    commands: list[Json] = await bot_request(
        client, "GET", _path(client), params={"with_localizations": "true"}
    )
    return commands


def _path(client: discord.Client) -> str:
    return f"/applications/{client.application_id}/commands"


def _is_entry_point(command: Json) -> bool:
    return command.get("type") == _ENTRY_POINT


def _as_sent(command: Json) -> Json:
    return {field: value for field, value in command.items() if field not in _SET_BY_DISCORD}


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
