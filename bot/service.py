"""The bot as a process: start-up, with its failures turned into advice."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.client import TreasureRace
from bot.errors import HostError
from bot.settings import TOKEN_ADVICE, Settings
from bot.storage.opening import open_database

LOGIN_WITHIN_S = 45


@contextmanager
def discord_advice() -> Iterator[None]:
    try:
        yield
    except (discord.LoginFailure, discord.ConnectionClosed) as error:
        if isinstance(error, discord.ConnectionClosed) and error.code != 4004:
            raise HostError(
                f"Discord closed the connection with code {error.code}; start the bot again."
            ) from None
        raise HostError(f"Discord rejected DISCORD_TOKEN; {TOKEN_ADVICE}.") from None
    except discord.HTTPException as error:
        raise HostError(
            f"Discord answered with HTTP {error.status}; check https://discordstatus.com and try again later."
        ) from None
    except (aiohttp.ClientError, OSError, discord.GatewayNotFound):
        raise HostError(
            "Cannot reach Discord; check this machine's internet connection and try again."
        ) from None


async def serve(settings: Settings) -> None:
    token = settings.require_token()
    async with (
        open_database(settings.database_url.get_secret_value()) as database,
        TreasureRace(settings, database) as client,
    ):
        with discord_advice():
            async with asyncio.timeout(LOGIN_WITHIN_S):
                await client.login(token)
            await client.connect()
