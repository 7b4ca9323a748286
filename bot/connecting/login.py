"""One try at logging in to Discord, and the link that invites the bot."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord

from bot.connecting.advice import discord_advice
from bot.connecting.proxy import ProxyConnector
from bot.settings import Settings
from bot.transport.library import close_session, use_connector

LOGIN_WITHIN_S = 45


@asynccontextmanager
async def login_attempt(client: discord.Client, settings: Settings) -> AsyncIterator[None]:
    """Each login opens a session of its own, which discord.py leaves open if the login fails."""
    use_connector(client, ProxyConnector(settings))
    try:
        async with asyncio.timeout(LOGIN_WITHIN_S):
            yield
    except Exception:
        await close_session(client)
        raise


async def log_in(client: discord.Client, token: str, settings: Settings) -> None:
    with discord_advice():
        async with login_attempt(client, settings):
            await client.login(token)


def invite_link(client: discord.Client) -> str:
    """Asks for no permission, as answers to interactions need none."""
    return discord.utils.oauth_url(
        client.application_id or 0,
        permissions=discord.Permissions.none(),
        scopes=("bot", "applications.commands"),
    )
