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
    routes = [web.get("/metrics", make_aiohttp_handler()), _health(check)]
    site = await _site(cleanup, routes, str(settings.metrics_host), settings.metrics_port)
    cleanup.callback(asyncio.create_task(_watch_the_loop()).cancel)
    return await _listen(site, "/metrics and /health")


async def _serve_platform(cleanup: AsyncExitStack, settings: Settings, check: _Check) -> str | None:
    if not settings.port or settings.port == settings.metrics_port:
        return None
    site = await _site(cleanup, [_health(_rationed(check))], None, settings.port)
    return await _listen(site, "/health")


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


async def _watch_the_loop() -> None:
    while True:
        due = now() + SAMPLE_EVERY_S
        await asyncio.sleep(SAMPLE_EVERY_S)
        metrics.LOOP_DELAY.observe(max(0, now() - due))
