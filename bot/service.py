"""The bot as a process: its start, taking over from another, and a gentle stop."""

import asyncio
import logging
import signal
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager

from bot.client import TreasureRace, what_features_register
from bot.connecting import invite_link
from bot.connecting.steady_client import SteadyClient
from bot.hosting.endpoint import metrics_endpoint, waiting_endpoint
from bot.hosting.handover import ShardClaim
from bot.hosting.heartbeat import Heartbeat
from bot.language.catalogue import catalogue_faults
from bot.racing.arena import Arena
from bot.settings import Settings
from bot.storage.database import Database
from bot.storage.database_location import locate
from bot.storage.opening import migrate, open_for_handover
from bot.tasks import Tasks

log = logging.getLogger(__name__)

SHUTDOWN_GRACE_S = 20.0
SAVING_FOR_S = 23.5
"""From the start of a stop. The last tries and frames follow, and the process is gone within 30 s."""


async def serve(settings: Settings, grace: float = SHUTDOWN_GRACE_S) -> None:
    """Runs until SIGTERM or Ctrl-C. A second one cuts the grace for running races short."""
    settings.require_token()
    with _stop_requests() as stops:
        for fault in catalogue_faults():
            log.warning("%s", fault)
        was_replaced = True
        while was_replaced and stops.empty():
            was_replaced = await _Term(settings, stops, grace).run()


class _Term:
    """The time from waiting for the shards to giving them up."""

    def __init__(self, settings: Settings, stops: asyncio.Queue[int], grace: float) -> None:
        self._settings = settings
        self._stops = stops
        self._grace = grace
        self._cleanup = AsyncExitStack()
        self._tasks = Tasks(on_error=lambda _error: None)  # whoever waits for one raises it

    async def run(self) -> bool:
        """Tell whether it ended because another process took over."""
        async with self._cleanup:
            starting = asyncio.create_task(self._take_over())
            try:
                if not await _finishes_before_stop(self._stops, starting):
                    return False
            finally:
                starting.cancel()
                await asyncio.wait([starting])
            database, heartbeat, beating = starting.result()
            return await self._play(database, heartbeat, beating)

    async def _take_over(self) -> tuple[Database, Heartbeat, asyncio.Task[None]]:
        """Claim the shards, and only then migrate. Either may take long."""
        url = self._settings.database_url.get_secret_value()
        database = await self._cleanup.enter_async_context(open_for_handover(url))
        claim = ShardClaim(self._settings, database, locate(url))
        self._cleanup.push_async_callback(claim.give_up)
        self._cleanup.push_async_callback(self._tasks.close)
        async with AsyncExitStack() as while_waiting:
            if not await claim.attempt():
                await _try_the_token(self._settings)
                endpoint = waiting_endpoint(self._settings, lambda: claim.database_answers)
                await while_waiting.enter_async_context(endpoint)
                await claim.wait()
            heartbeat = Heartbeat(database, claim.process)
            beating = self._tasks.spawn(heartbeat.until_replaced())
            await migrate(database, locate(url))
        return database, heartbeat, beating

    async def _play(self, database: Database, heartbeat: Heartbeat, beating: asyncio.Task[None]) -> bool:
        client = await self._cleanup.enter_async_context(TreasureRace(self._settings, database))
        client.pass_interactions_through(heartbeat.unless_replaced)
        await self._cleanup.enter_async_context(metrics_endpoint(self._settings, client, database))
        connection = self._tasks.spawn(_connect(client, self._settings.require_token()))
        self._cleanup.callback(connection.cancel)
        self._cleanup.push_async_callback(client.arena.interrupt_all)
        try:
            is_asked_to_stop = not await _finishes_before_stop(self._stops, connection, beating)
        except Exception:  # such as a token that Discord rejects in mid-race
            await self._close_races(client.arena, grace=0)
            raise
        if is_asked_to_stop:
            log.info("Stopping; running races have up to %d s to finish", self._grace)
            await self._close_races(client.arena, self._grace)
            return False
        connection.cancel()
        return await self._close_races(client.arena, grace=0)

    async def _close_races(self, arena: Arena, grace: float) -> bool:
        """Let races finish within the grace, and be saved. False if a signal cuts that short."""

        async def close() -> None:
            await arena.wind_down(grace)
            await arena.end_and_save(within=SAVING_FOR_S - grace)

        closing = self._tasks.spawn(close())
        is_done = await _finishes_before_stop(self._stops, closing)
        closing.cancel()
        return is_done


async def _try_the_token(settings: Settings) -> None:
    """A platform stops the old process once the new one is healthy, so that must be able to play."""
    command_names = what_features_register(settings).commands.names
    async with SteadyClient(settings, command_names) as client:
        await client.login(settings.require_token())


async def _connect(client: TreasureRace, token: str) -> None:
    await client.login(token)
    log.info("Invite the bot to a server: %s", invite_link(client))
    await client.connect()


async def _finishes_before_stop(stops: asyncio.Queue[int], *tasks: asyncio.Task[object]) -> bool:
    """Wait for a signal, or for one of the tasks, whose error it raises."""
    stop = asyncio.create_task(stops.get())
    try:
        await asyncio.wait([*tasks, stop], return_when=asyncio.FIRST_COMPLETED)
    finally:
        stop.cancel()
    for task in tasks:
        if task.done():
            task.result()
    return not stop.done()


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
