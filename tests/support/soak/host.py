"""The bot as a host runs it: on a database that may fail, and stopped or killed at any moment."""

import asyncio
import contextvars
import math
from collections import Counter
from contextlib import AsyncExitStack, asynccontextmanager, nullcontext
from weakref import WeakSet

from bot.client import TreasureRace
from bot.demo.offline.world import BOT_TOKEN
from bot.service import SHUTDOWN_GRACE_S
from bot.settings import Settings
from bot.storage.database import StorageError
from bot.storage.opening import open_database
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

    def sole_transaction(self):
        return self._unreliable(self._database.sole_transaction)

    @asynccontextmanager
    async def _unreliable(self, begin):
        await self._reach()
        async with self._file_lock, begin() as transaction:
            yield transaction
            await self._reach(asyncio.get_running_loop().sleep_holding_locks)

    async def erase_remnants(self):
        async with self._file_lock:
            await self._database.erase_remnants()

    async def _reach(self, sleep=asyncio.sleep):
        await sleep(self._random.uniform(*QUERY_S))
        if now() < self.down_until:
            raise StorageError("the database is down")


class BotProcess:
    """One life of the process that runs a shard."""

    def __init__(self, shard, shards):
        self.shard = shard
        self._settings = Settings(shard_count=shards, shard_ids=str(shard)) if shards > 1 else Settings()
        self.tasks, self.killed = WeakSet(), False
        self._cleanup = AsyncExitStack()

    async def start(self, shared, random):
        async with shared.file_lock:
            opened = await self._cleanup.enter_async_context(open_database(shared.url))
        self.database = UnreliableDatabase(opened, shared.file_lock, random)
        self.bot = await self._cleanup.enter_async_context(TreasureRace(self._settings, self.database))
        self._context = contextvars.copy_context()
        self._context.run(_process.set, self)
        self._connection = self._spawn(self.bot.start(BOT_TOKEN))
        await until(self.bot.is_ready, within=600)

    def running(self):
        return Counter(task.get_coro().__qualname__ for task in self.tasks if not task.done())

    async def wind_down(self):
        await self._spawn(self.bot.arena.wind_down(SHUTDOWN_GRACE_S))
        await self._spawn(self.bot.arena.interrupt_all())

    async def close(self):
        await self._spawn(self.bot.close())
        await asyncio.wait([self._connection])

    async def kill(self):
        """From this moment it can neither store nor send. It also clears up after `close`."""
        self.killed, self.database.down_until = True, math.inf
        self._cancel_tasks()
        await self.bot.http.connector.close()
        await self.close()
        while self.running():
            await asyncio.gather(*self._cancel_tasks(), return_exceptions=True)
        await self._cleanup.aclose()

    def _cancel_tasks(self):
        return [task for task in list(self.tasks) if task.cancel()]

    def _spawn(self, work):
        return asyncio.create_task(work, context=self._context.copy())
