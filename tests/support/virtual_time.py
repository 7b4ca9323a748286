"""An event loop whose clock jumps over idle time, and stands still while sockets or threads have work."""

import asyncio
import functools
import selectors
import socket

import aiosqlite


class _JumpingSelector(selectors.DefaultSelector):
    clock = 0.0
    busy_threads = 0

    def select(self, timeout=None):
        if timeout is None or (timeout and self.busy_threads):
            return super().select()
        events = super().select(0)  # on a socket pair, whatever has been sent has arrived
        if not events:
            self.clock += timeout
        return events


class VirtualTimeLoop(asyncio.SelectorEventLoop):
    def __init__(self):
        self.selector = _JumpingSelector()
        self._servers, self._dialled = {}, {}
        super().__init__(self.selector)

    def time(self):
        return self.selector.clock

    async def create_server(self, protocol_factory, *arguments, **options):
        server = await super().create_server(protocol_factory, *arguments, **options)
        self._servers[server.sockets[0].getsockname()] = protocol_factory
        return server

    async def sock_connect(self, sock, address):
        self._dialled[sock] = address

    async def create_connection(self, protocol_factory, *_address, sock, **_options):
        """Connects by a socket pair, as not every system delivers loopback TCP at once."""
        ours, theirs = socket.socketpair()
        await self.connect_accepted_socket(self._servers[self._dialled.pop(sock)], theirs)
        sock.close()
        return await super().create_connection(protocol_factory, sock=ours)

    def run_in_executor(self, executor, function, *arguments):
        return asyncio.ensure_future(
            _with_clock_stopped(super().run_in_executor(executor, function, *arguments))
        )


async def _with_clock_stopped(work):
    selector = asyncio.get_running_loop().selector
    selector.busy_threads += 1
    try:
        return await work
    finally:
        selector.busy_threads -= 1


def _stopping_the_clock(method):
    @functools.wraps(method)
    async def wrapped(*arguments, **options):
        work = method(*arguments, **options)
        return await (
            _with_clock_stopped(work) if isinstance(asyncio.get_running_loop(), VirtualTimeLoop) else work
        )

    return wrapped


for _name in "_connect", "_execute", "close":
    setattr(aiosqlite.Connection, _name, _stopping_the_clock(getattr(aiosqlite.Connection, _name)))
