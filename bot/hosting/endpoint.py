"""`/metrics` and `/health`. They are served from the bot's own loop, so a stuck bot fails its check."""

import asyncio
import logging
import math
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager

import discord

from bot import metrics
from bot.errors import HostError
from bot.settings import Settings
from bot.storage.database import Database
from bot.storage.probe import can_save
from bot.tasks import now

log = logging.getLogger(__name__)

SAMPLE_EVERY_S = 0.25
DATABASE_WITHIN_S = 2.0
PUBLIC_CHECK_EVERY_S = 2.0

_Checks = dict[str, bool]
_Check = Callable[[], Awaitable[_Checks]]


@asynccontextmanager
async def metrics_endpoint(
    settings: Settings, client: discord.AutoShardedClient, database: Database
) -> AsyncIterator[None]:
    """Serve the pages of a process that has its shards."""
    probing = asyncio.Lock()  # so that a flood of checks cannot queue up ahead of a real save

    async def check() -> _Checks:
        return {
            "discord": _is_connected(client),
            "database": await can_save(database, DATABASE_WITHIN_S, probing),
        }

    async with AsyncExitStack() as cleanup:
        if problem := await _serve_metrics(cleanup, settings, check):
            raise HostError(f"Cannot serve metrics at {problem}; change METRICS_PORT or METRICS_HOST.")
        if problem := await _serve_platform(cleanup, settings, check):  # PORT may be for another program
            log.warning("Cannot serve /health at %s; change PORT if a platform checks it.", problem)
        yield


@asynccontextmanager
async def waiting_endpoint(settings: Settings, database_answers: Callable[[], bool]) -> AsyncIterator[None]:
    """Serve the pages of a process that has logged in, and waits for its shards.

    It does without a port that is taken, as the process that it waits for may be on the same machine.
    """

    async def check() -> _Checks:
        return {"discord": True, "database": database_answers(), "waiting": True}

    async with AsyncExitStack() as cleanup:
        await _serve_metrics(cleanup, settings, check)
        await _serve_platform(cleanup, settings, check)
        yield


async def _serve_metrics(cleanup: AsyncExitStack, settings: Settings, check: _Check) -> str | None:
    if not settings.metrics_port:
        return None
    # Imported late, as aiohttp's server takes 1.6 MB that a bot without a port has no use for.
    from bot.hosting.web_server import serve_pages

    cleanup.callback(asyncio.create_task(_watch_the_loop()).cancel)
    host = str(settings.metrics_host)
    return await serve_pages(cleanup, host, settings.metrics_port, check, with_metrics=True)


async def _serve_platform(cleanup: AsyncExitStack, settings: Settings, check: _Check) -> str | None:
    if not settings.port or settings.port == settings.metrics_port:
        return None
    from bot.hosting.web_server import serve_pages

    return await serve_pages(cleanup, None, settings.port, _rationed(check), with_metrics=False)


def _rationed(check: _Check) -> _Check:
    """Anyone may reach a platform's port, and each check writes to the database."""
    turn, stale_at = asyncio.Lock(), -math.inf
    latest: _Checks = {}

    async def recall() -> _Checks:
        nonlocal latest, stale_at
        async with turn:
            if now() >= stale_at:
                latest = await check()
                stale_at = now() + PUBLIC_CHECK_EVERY_S
        return latest

    return recall


def _is_connected(client: discord.AutoShardedClient) -> bool:
    return client.is_ready() and not any(shard.is_closed() for shard in client.shards.values())


async def _watch_the_loop() -> None:
    while True:
        due = now() + SAMPLE_EVERY_S
        await asyncio.sleep(SAMPLE_EVERY_S)
        metrics.LOOP_DELAY.observe(max(0, now() - due))
