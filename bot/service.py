"""The bot as a process: start-up failures turned into advice, and a gentle stop."""

import asyncio
import logging
import signal
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.client import TreasureRace
from bot.errors import HostError
from bot.settings import TOKEN_ADVICE, Settings
from bot.storage.opening import open_database

log = logging.getLogger(__name__)

LOGIN_WITHIN_S = 45
SHUTDOWN_GRACE_S = 20.0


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


async def serve(settings: Settings, grace: float = SHUTDOWN_GRACE_S) -> None:
    """Runs until SIGTERM or Ctrl-C. A second one cuts the grace for running races short."""
    token = settings.require_token()
    with _stop_requests() as stops:
        async with (
            open_database(settings.database_url.get_secret_value()) as database,
            TreasureRace(settings, database) as client,
        ):
            connection = asyncio.create_task(_connect(client, token))
            try:
                if not await _finishes_before_stop(connection, stops):
                    log.info("Stopping; running races have up to %d s to finish", grace)
                    winding_down = asyncio.create_task(client.arena.wind_down(grace))
                    await _finishes_before_stop(winding_down, stops)
                    winding_down.cancel()
                    await client.arena.interrupt_all()
            finally:
                connection.cancel()


async def _connect(client: TreasureRace, token: str) -> None:
    with discord_advice():
        async with asyncio.timeout(LOGIN_WITHIN_S):
            await client.login(token)
        await client.connect()


async def _finishes_before_stop(task: asyncio.Task[None], stops: asyncio.Queue[int]) -> bool:
    stop = asyncio.create_task(stops.get())
    await asyncio.wait([task, stop], return_when=asyncio.FIRST_COMPLETED)
    stop.cancel()
    if task.done():
        task.result()
    return task.done()


@contextmanager
def _stop_requests() -> Iterator[asyncio.Queue[int]]:
    """Uses `signal.signal`, as Windows lacks the event loop's own way."""
    loop, stops = asyncio.get_running_loop(), asyncio.Queue[int]()
    before = {
        kind: signal.signal(kind, lambda number, _frame: loop.call_soon_threadsafe(stops.put_nowait, number))
        for kind in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield stops
    finally:
        for kind, handler in before.items():
            signal.signal(kind, handler)
