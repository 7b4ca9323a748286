"""The web server behind `/health` and `/metrics`."""

import logging
import os
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack

from aiohttp import web
from prometheus_client.aiohttp import make_aiohttp_handler

log = logging.getLogger(__name__)


async def serve_pages(
    cleanup: AsyncExitStack,
    host: str | None,
    port: int,
    check: Callable[[], Awaitable[dict[str, bool]]],
    *,
    with_metrics: bool,
) -> str | None:
    """Listen until `cleanup` closes. Return the address and the reason if that is not possible."""

    async def health(_request: web.Request) -> web.Response:
        checks = await check()
        return web.json_response(checks, status=200 if all(checks.values()) else 503)

    app = web.Application()
    app.router.add_get("/health", health)
    if with_metrics:
        app.router.add_get("/metrics", make_aiohttp_handler())
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    cleanup.push_async_callback(runner.cleanup)
    site = web.TCPSite(runner, host, port)
    try:
        await site.start()
    except OSError as error:
        return f"{site.name} ({os.strerror(error.errno or 0).lower()})"
    log.info("Serving %s%s", site.name, "/metrics and /health" if with_metrics else "/health")
    return None
