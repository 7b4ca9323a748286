"""`/metrics` and `/health`. They are served from the bot's own loop, so a stuck bot fails its check."""

import asyncio
import logging
import math
import os
from collections.abc import AsyncIterator, Awaitable, Callable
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
PUBLIC_CHECK_EVERY_S = 2.0

_Checks = dict[str, bool]
_Check = Callable[[], Awaitable[_Checks]]


@asynccontextmanager
async def metrics_endpoint(
    settings: Settings, client: discord.AutoShardedClient, database: Database
) -> AsyncIterator[None]:
    probing = asyncio.Lock()  # so that a flood of checks cannot queue up ahead of a real save

    async def check() -> _Checks:
        return {"discord": _is_connected(client), "database": await _can_save(database, probing)}

    async with AsyncExitStack() as cleanup:
        if port := settings.metrics_port:
            routes = [web.get("/metrics", make_aiohttp_handler()), _health(check)]
            site = await _site(cleanup, routes, str(settings.metrics_host), port)
            if problem := await _listen(site, "/metrics and /health"):
                raise HostError(f"Cannot serve metrics at {problem}; change METRICS_PORT or METRICS_HOST.")
            cleanup.callback(asyncio.create_task(_watch_the_loop()).cancel)
        if settings.port and settings.port != settings.metrics_port:
            site = await _site(cleanup, [_health(_rationed(check))], None, settings.port)
            if problem := await _listen(site, "/health"):  # PORT may be meant for another program
                log.warning("Cannot serve /health at %s; change PORT if a platform checks it.", problem)
        yield


def _health(check: _Check) -> web.RouteDef:
    async def answer(_request: web.Request) -> web.Response:
        checks = await check()
        return web.json_response(checks, status=200 if all(checks.values()) else 503)

    return web.get("/health", answer)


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


async def _site(
    cleanup: AsyncExitStack, routes: list[web.RouteDef], host: str | None, port: int
) -> web.TCPSite:
    app = web.Application()
    app.add_routes(routes)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    cleanup.push_async_callback(runner.cleanup)
    return web.TCPSite(runner, host, port)


async def _listen(site: web.TCPSite, pages: str) -> str | None:
    """Gives the address and the reason if it cannot."""
    try:
        await site.start()
    except OSError as error:
        return f"{site.name} ({os.strerror(error.errno or 0).lower()})"
    log.info("Serving %s%s", site.name, pages)
    return None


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
