"""Starts the offline Discord, the page and the bot together."""

import asyncio
import os
import threading
import webbrowser
from contextlib import AsyncExitStack
from pathlib import Path

from pydantic import SecretStr

from bot.core.permissions import FOR_POSTING, FOR_ROLES
from bot.demo.archive import Archive
from bot.demo.offline.conditions import Conditions
from bot.demo.offline.redirect import redirected
from bot.demo.offline.server import LOOPBACK, OfflineDiscord
from bot.demo.offline.world import BOT_TOKEN, Channel
from bot.demo.page import ROLES, Page
from bot.demo.people import MODERATORS
from bot.demo.restarts import RestartableBot
from bot.demo.seasons import fill_season
from bot.errors import HostError
from bot.hosting.logs import set_up_logging
from bot.models.locations import Location
from bot.settings import Settings
from bot.storage.opening import open_database
from bot.tasks import unix_now

DATABASE_URL = "sqlite:///treasure-race-demo.db"
HISTORY_FOLDER = Path("treasure-race-demo-history")
CHANNEL = Channel(id=2, guild_id=1)


async def run_demo(port: int, open_browser: bool) -> None:
    # Built from the defaults alone, so that a real token or database in `.env` is never touched.
    settings = Settings.model_construct(
        discord_token=SecretStr(BOT_TOKEN), database_url=SecretStr(DATABASE_URL), log_level="WARNING"
    )
    set_up_logging(settings)
    offline = OfflineDiscord([CHANNEL], Conditions(user_installs=True))
    await offline.servers.grant_bot(CHANNEL.guild_id, FOR_POSTING | FOR_ROLES)
    for role in (*ROLES, MODERATORS):
        await offline.servers.save_role(CHANNEL.guild_id, role)
    bot = RestartableBot(settings, offline)
    filling = asyncio.Lock()

    async def fill() -> None:
        async with filling, open_database(DATABASE_URL) as database:
            await fill_season(database, Location(CHANNEL.guild_id), offline.world.new_id, int(unix_now()))

    page = Page(offline, bot.restart, fill)
    async with AsyncExitStack() as cleanup:
        try:
            await cleanup.enter_async_context(offline.listening(port, page.routes()))
        except OSError as error:
            cause = os.strerror(error.errno or 0).lower()
            raise HostError(f"Cannot listen on port {port} ({cause}); pick another with --port.") from None
        try:
            Archive(HISTORY_FOLDER, offline.world, CHANNEL.guild_id).open()
        except OSError as error:
            raise HostError(f"Cannot keep the channel's history in this folder: {error}") from None
        cleanup.enter_context(redirected(offline.port))
        cleanup.callback(asyncio.create_task(_announce(page, offline.port, open_browser)).cancel)
        await bot.run()


async def _announce(page: Page, port: int, open_browser: bool) -> None:
    await page.until_ready()
    address = f"http://{LOOPBACK}:{port}/"
    print(f"The demo is at {address} - each tab is another player. Ctrl-C ends it.", flush=True)
    if open_browser:  # some browsers do not return until they are closed
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
