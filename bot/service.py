"""The bot as a process: its start, and a gentle stop."""

import asyncio
import logging
import signal
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager

from bot.client import TreasureRace
from bot.connecting import invite_link
from bot.hosting.endpoint import metrics_endpoint
from bot.hosting.heartbeat import heartbeat
from bot.language.catalogue import catalogue_faults
from bot.settings import Settings
from bot.storage.opening import open_database

log = logging.getLogger(__name__)

SHUTDOWN_GRACE_S = 20.0


async def serve(settings: Settings, grace: float = SHUTDOWN_GRACE_S) -> None:
    """Runs until SIGTERM or Ctrl-C. A second one cuts the grace for running races short."""
    token = settings.require_token()
    with _stop_requests() as stops:
        for fault in catalogue_faults():
            log.warning("%s", fault)
        async with AsyncExitStack() as cleanup:
            # This may wait long, for another process's migration.
            opening = asyncio.create_task(
                cleanup.enter_async_context(open_database(settings.database_url.get_secret_value()))
            )
            if not await _finishes_before_stop(opening, stops):
                opening.cancel()
                await asyncio.wait([opening])
                return
            database = opening.result()
            await cleanup.enter_async_context(heartbeat(settings, database))
            client = await cleanup.enter_async_context(TreasureRace(settings, database))
            await cleanup.enter_async_context(metrics_endpoint(settings, client, database))
            connection = asyncio.create_task(_connect(client, token))
            cleanup.callback(connection.cancel)
            # Also when Discord rejects the token in mid-race, so that no board is left looking live.
            cleanup.push_async_callback(client.arena.interrupt_all)
            if not await _finishes_before_stop(connection, stops):
                log.info("Stopping; running races have up to %d s to finish", grace)
                winding_down = asyncio.create_task(client.arena.wind_down(grace))
                await _finishes_before_stop(winding_down, stops)
                winding_down.cancel()


async def _connect(client: TreasureRace, token: str) -> None:
    await client.login(token)
    log.info("Invite the bot to a server: %s", invite_link(client))
    await client.connect()


async def _finishes_before_stop(task: asyncio.Task[object], stops: asyncio.Queue[int]) -> bool:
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
