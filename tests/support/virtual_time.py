"""Event loops that know when they are idle: one says so, and the other's clock jumps over that time."""

import asyncio
import contextvars
import functools
import selectors
import socket

import aiosqlite
import asyncpg


class _WatchingSelector(selectors.DefaultSelector):
    outside_work = 0
    """The jobs that a thread, a process or a database server has yet to finish."""
    idle = None

    def select(self, timeout=None):
        if timeout != 0 and self.idle and not self.idle.done() and not self.outside_work:
            self.idle.set_result(None)
            timeout = 0
        return super().select(timeout)


class WatchedLoop(asyncio.SelectorEventLoop):
    def __init__(self, selector=None):
        self.selector = selector or _WatchingSelector()
        super().__init__(self.selector)

    async def until_idle(self):
        """Until nothing is ready to run, and no database has yet to answer."""
        self.selector.idle = self.create_future()
        await self.selector.idle


class _JumpingSelector(_WatchingSelector):
    clock = 0.0

    def select(self, timeout=None):
        if timeout is None or (timeout and self.outside_work):
            return super().select()
        events = super().select(0)  # on a socket pair, whatever has been sent has arrived
        if not events:
            self.clock += timeout
        return events


class VirtualTimeLoop(WatchedLoop):
    def __init__(self):
        self._servers, self._dialled = {}, {}
        super().__init__(_JumpingSelector())

    def time(self):
        return self.selector.clock

    async def create_server(self, protocol_factory, *arguments, **options):
        server = await super().create_server(protocol_factory, *arguments, **options)
        self._servers[server.sockets[0].getsockname()] = protocol_factory, contextvars.copy_context()
        return server

    async def sock_connect(self, sock, address):
        if address in self._servers:
            self._dialled[sock] = address
        else:
            await _with_clock_stopped(super().sock_connect(sock, address))

    async def create_connection(self, protocol_factory, *address, sock=None, **options):
        """Reaches this loop's own servers by a socket pair, as not every system delivers TCP at once."""
        if sock not in self._dialled:
            return await super().create_connection(protocol_factory, *address, sock=sock, **options)
        ours, theirs = socket.socketpair()
        serve, context = self._servers[self._dialled.pop(sock)]
        await self.create_task(self.connect_accepted_socket(serve, theirs), context=context.copy())
        sock.close()
        return await super().create_connection(protocol_factory, sock=ours)

    async def shutdown_default_executor(self, *arguments, **options):
        await _with_clock_stopped(super().shutdown_default_executor(*arguments, **options))

    def run_in_executor(self, executor, function, *arguments):
        return asyncio.ensure_future(
            _with_clock_stopped(super().run_in_executor(executor, function, *arguments))
        )


async def _with_clock_stopped(work):
    selector = asyncio.get_running_loop().selector
    selector.outside_work += 1
    try:
        return await work
    finally:
        selector.outside_work -= 1


def _stopping_the_clock(method):
    @functools.wraps(method)
    async def wrapped(*arguments, **options):
        work = method(*arguments, **options)
        return await (
            _with_clock_stopped(work) if isinstance(asyncio.get_running_loop(), WatchedLoop) else work
        )

    return wrapped


for _name in "_connect", "_execute", "close":
    setattr(aiosqlite.Connection, _name, _stopping_the_clock(getattr(aiosqlite.Connection, _name)))
for _name in "fetch", "execute", "executemany", "_cancel":
    setattr(asyncpg.Connection, _name, _stopping_the_clock(getattr(asyncpg.Connection, _name)))
asyncpg.connection.connect = _stopping_the_clock(asyncpg.connection.connect)
