"""`/metrics` and `/health`. They are served from the bot's own loop, so a stuck bot fails its check."""

import asyncio
import logging
import os
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

import discord
from aiohttp import web
from prometheus_client.aiohttp import make_aiohttp_handler

from bot import metrics
from bot.errors import HostError
from bot.settings import Settings
from bot.storage.database import Database, StorageError
from bot.storage.probe import rehearse_a_save
from bot.storage.schema import known_version
from bot.tasks import now

log = logging.getLogger(__name__)

SAMPLE_EVERY_S = 0.25
DATABASE_WITHIN_S = 2.0


@asynccontextmanager
async def metrics_endpoint(
    settings: Settings, client: discord.AutoShardedClient, database: Database
) -> AsyncIterator[None]:
    probing = asyncio.Lock()  # so that a flood of checks cannot queue up ahead of a real save

    async def health(_request: web.Request) -> web.Response:
        checks = {"discord": _is_connected(client), "database": await _can_save(database, probing)}
        return web.json_response(checks, status=200 if all(checks.values()) else 503)

    async with AsyncExitStack() as cleanup:
        if port := settings.metrics_port:
            app = web.Application()
            app.add_routes([web.get("/metrics", make_aiohttp_handler()), web.get("/health", health)])
            runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
            await runner.setup()
            cleanup.push_async_callback(runner.cleanup)
            await _listen(web.TCPSite(runner, str(settings.metrics_host), port))
            cleanup.callback(asyncio.create_task(_watch_the_loop()).cancel)
        yield


async def _listen(site: web.TCPSite) -> None:
    try:
        await site.start()
    except OSError as error:
        raise HostError(
            f"Cannot serve metrics at {site.name} ({os.strerror(error.errno or 0).lower()}); "
            "change METRICS_PORT or METRICS_HOST."
        ) from None
    log.info("Serving %s/metrics and /health", site.name)


def _is_connected(client: discord.AutoShardedClient) -> bool:
    return client.is_ready() and not any(shard.is_closed() for shard in client.shards.values())


async def _can_save(database: Database, probing: asyncio.Lock) -> bool:
    try:
        async with asyncio.timeout(DATABASE_WITHIN_S), probing:
            await known_version(database)
            await rehearse_a_save(database)
    except (StorageError, TimeoutError, HostError):
        return False
    return True


async def _watch_the_loop() -> None:
    while True:
        due = now() + SAMPLE_EVERY_S
        await asyncio.sleep(SAMPLE_EVERY_S)
        metrics.LOOP_DELAY.observe(max(0, now() - due))
