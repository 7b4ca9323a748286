import asyncio
import logging
from contextlib import AsyncExitStack

import pytest

from bot.demo.offline.redirect import redirected
from bot.demo.offline.world import BOT_TOKEN
from bot.service import serve
from bot.settings import Settings


@pytest.fixture
async def start(offline, database_url, caplog):
    """Starts what `treasure-race run` does, in this process, and gives its task."""
    caplog.set_level(logging.WARNING)

    async def stop(service):
        service.cancel()
        await asyncio.wait([service])

    async with AsyncExitStack() as cleanup:
        cleanup.enter_context(redirected(offline.discord.port))

        def run(**settings):
            settings = Settings(**{"discord_token": BOT_TOKEN, "database_url": database_url} | settings)
            service = asyncio.create_task(serve(settings))
            cleanup.push_async_callback(stop, service)
            return service

        yield run
