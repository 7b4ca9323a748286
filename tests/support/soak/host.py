"""The bot as a host runs it: on a database that may fail, and stopped or killed at any moment."""

import asyncio
import contextvars
import math
import signal
from collections import Counter
from contextlib import AsyncExitStack, asynccontextmanager, nullcontext
from unittest.mock import patch
from weakref import WeakSet

from bot import service
from bot.client import TreasureRace
from bot.demo.offline.world import BOT_TOKEN
from bot.settings import Settings
from bot.storage.database import StorageError
from bot.storage.opening import open_for_handover
from bot.tasks import now
from tests.support.wire import until

QUERY_S = 0.001, 0.02
_process = contextvars.ContextVar("process", default=None)


def is_alive():
    """False within a bot that has been killed, whose dying tasks a real host would never hear from."""
    process = _process.get()
    return not (process and process.killed)


def task_of_its_process(loop, work, **options):
    """A task factory. The bot shares its loop with Discord and the people, and this tells its tasks apart."""
    task = asyncio.Task(work, loop=loop, **options)
    context = options.get("context")
    if process := _process.get() if context is None else context.get(_process):
        process.tasks.add(task)
    return task


class SharedDatabase:
    """What the processes have in common."""

    def __init__(self, url):
        self.url = url
        self.file_lock = asyncio.Lock() if url.startswith("sqlite") else nullcontext()
        """SQLite's own would block the one thread that they all run in. PostgreSQL's transactions overlap."""


class UnreliableDatabase:
    """Queries take time, so that taps fall between them. An outage also undoes an open transaction."""

    def __init__(self, database, file_lock, random):
        self._database, self._file_lock, self._random = database, file_lock, random
        self.down_until = 0

    def __getattr__(self, name):
        return getattr(self._database, name)

    async def fetch(self, sql, *values):
        await self._reach()
        return await self._database.fetch(sql, *values)

    def transaction(self):
        return self._unreliable(self._database.transaction)

    def brief_transaction(self):
        return self._unreliable(self._database.brief_transaction)

    def sole_transaction(self):
        return self._unreliable(self._database.sole_transaction)

    @asynccontextmanager
    async def _unreliable(self, begin):
        await self._reach()
        async with self._file_lock, begin() as transaction:
            yield transaction
            await self._reach(asyncio.get_running_loop().sleep_holding_locks)

    @asynccontextmanager
    async def maintenance(self):
        async with self._file_lock, self._database.maintenance() as transaction:
            yield transaction

    async def erase_remnants(self):
        async with self._file_lock:
            await self._database.erase_remnants()

    async def _reach(self, sleep=asyncio.sleep):
        await sleep(self._random.uniform(*QUERY_S))
        if now() < self.down_until:
            raise StorageError("the database is down")


class BotProcess:
    """One life of the process that runs a shard. It claims, beats and stops by the service's own code."""

    def __init__(self, shard, shards, shared):
        self.shard = shard
        self._shared = shared
        sharding = {"shard_count": shards, "shard_ids": str(shard)} if shards > 1 else {}
        self._settings = Settings(discord_token=BOT_TOKEN, database_url=shared.url, **sharding)
        self.tasks = WeakSet()
        self.killed = False
        self.bot = None
        """None while it waits for its shard."""
        self.hangs_up = asyncio.Event()
        self._signals = asyncio.Queue()
        self._cleanup = AsyncExitStack()

    async def launch(self, random):
        async with self._shared.file_lock:
            opened = await self._cleanup.enter_async_context(open_for_handover(self._shared.url))
        self.database = UnreliableDatabase(opened, self._shared.file_lock, random)
        context = contextvars.copy_context()
        context.run(_process.set, self)
        term = service._Term(self._settings, self._signals, service.SHUTDOWN_GRACE_S)
        self._life = asyncio.create_task(term.run(), context=context)

    async def until_ready(self):
        await until(lambda: self._life.done() or (self.bot and self.bot.is_ready()), within=600)
        if self._life.done():
            raise RuntimeError("The bot ended as it started") from self._life.exception()

    def running(self):
        return Counter(task.get_coro().__qualname__ for task in self.tasks if not task.done())

    async def ask_to_stop(self):
        """Send SIGTERM, and return when the bot takes no more taps."""
        self._signals.put_nowait(signal.SIGTERM)
        await self.hangs_up.wait()

    async def until_exited(self):
        await self._life

    async def kill(self):
        """From this moment it can neither store nor send. It also clears up after an exit."""
        self.killed = True
        self.database.down_until = math.inf
        self._cancel_tasks()
        if self.bot:
            await self.bot.http.connector.close()
        await asyncio.gather(self._life, return_exceptions=True)
        while self.running():
            await asyncio.gather(*self._cancel_tasks(), return_exceptions=True)
        await self._cleanup.aclose()

    def _cancel_tasks(self):
        return [task for task in list(self.tasks) if task.cancel()]


class _HostedBot(TreasureRace):
    """Tells its process when it is made and when it hangs up."""

    def __init__(self, settings, database):
        super().__init__(settings, database)
        self._host = _process.get()
        self._host.bot = self

    async def close(self):
        self._host.hangs_up.set()
        await super().close()


def hosting():
    """Have the service run on each process's unreliable database."""
    return patch.multiple(
        service, TreasureRace=_HostedBot, open_for_handover=lambda _url: nullcontext(_process.get().database)
    )
