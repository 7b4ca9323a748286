"""Logging in to Discord, with its failures turned into advice, and the link that invites the bot."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.errors import HostError
from bot.settings import TOKEN_ADVICE

LOGIN_WITHIN_S = 45

_REJECTED = f"Discord rejected DISCORD_TOKEN; {TOKEN_ADVICE}."
_BY_CLOSE_CODE = {
    4004: _REJECTED,
    4010: "Discord rejected the shard settings; correct SHARD_COUNT and SHARD_IDS, or leave both unset.",
    4011: "The bot is in too many servers for its shards; raise SHARD_COUNT, or leave it unset.",
}


@contextmanager
def discord_advice() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise HostError(_REJECTED) from None
    except discord.ConnectionClosed as error:
        otherwise = f"Discord closed the connection with code {error.code}; start the bot again."
        raise HostError(_BY_CLOSE_CODE.get(error.code, otherwise)) from None
    except discord.HTTPException as error:
        raise HostError(
            f"Discord answered with HTTP {error.status}; check https://discordstatus.com and try again later."
        ) from None
    except (aiohttp.ClientError, OSError, discord.GatewayNotFound):
        raise HostError(
            "Cannot reach Discord; check this machine's internet connection and try again."
        ) from None


async def log_in(client: discord.Client, token: str) -> None:
    with discord_advice():
        async with asyncio.timeout(LOGIN_WITHIN_S):
            await client.login(token)


def invite_link(client: discord.Client) -> str:
    """Asks for no permission, as answers to interactions need none."""
    return discord.utils.oauth_url(
        client.application_id or 0,
        permissions=discord.Permissions.none(),
        scopes=("bot", "applications.commands"),
    )
