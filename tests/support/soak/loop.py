"""The soak's event loop. What it runs next never depends on how quick the machine is."""

import asyncio
import contextvars
import heapq
import itertools
import selectors

from tests.support.virtual_time import VirtualTimeLoop

SWEEP_TIMERS_ABOVE = 5000
BLOCKED_AFTER_S = 0.25
"""Of real time. A database server that is silent for this long is taken to be waiting for a lock."""


class SoakLoop(VirtualTimeLoop):
    """It reaches its own servers in memory, and hears a database server only when nothing else can run."""

    def __init__(self):
        super().__init__()
        self._timers, self._numbers = [], itertools.count()
        self._holding_locks = []

    async def sleep_holding_locks(self, seconds):
        """Ends early if a query waits for those locks, as the clock stands still until it is answered."""
        woken = self.create_future()
        self._holding_locks.append(woken)
        try:
            await asyncio.wait([woken], timeout=seconds)
        finally:
            self._holding_locks.remove(woken)

    def call_soon(self, callback, *arguments, context=None):
        call = _Call(callback, arguments, context)
        self._ready.append(call)
        return call

    def call_at(self, when, callback, *arguments, context=None):
        call = _Call(callback, arguments, context)
        heapq.heappush(self._timers, (when, next(self._numbers), call))
        if len(self._timers) > SWEEP_TIMERS_ABOVE:
            self._timers[:] = sorted(entry for entry in self._timers if entry[2]._callback)
        return call

    def call_later(self, delay, callback, *arguments, context=None):
        return self.call_at(self.selector.clock + delay, callback, *arguments, context=context)

    def run_in_executor(self, _executor, function, *arguments):
        async def here():
            return function(*arguments)

        return self.create_task(here())

    async def create_connection(self, protocol_factory, *address, sock=None, **options):
        if sock not in self._dialled:
            return await super().create_connection(protocol_factory, *address, sock=sock, **options)
        serve, context = self._servers[self._dialled.pop(sock)]
        sock.close()
        ours = _PipeEnd(protocol_factory(), contextvars.copy_context())
        theirs = _PipeEnd(serve(), context.copy())
        ours.peer, theirs.peer = theirs, ours
        ours.protocol.connection_made(ours)
        theirs.tell(theirs.protocol.connection_made, theirs)
        return ours, ours.protocol

    def _run_once(self):
        """The standard turn asks the system for events each time, which costs more than most callbacks."""
        ready, timers, selector = self._ready, self._timers, self.selector
        if not ready:
            while timers and not timers[0][2]._callback:
                heapq.heappop(timers)
            if selector.outside_work and self._holding_locks:
                events = selectors.DefaultSelector.select(selector, BLOCKED_AFTER_S)
                self._process_events(events)
                if not events:
                    self._holding_locks[0].set_result(None)
            elif selector.outside_work or not timers:
                self._process_events(selector.select())
            else:
                when, _, call = heapq.heappop(timers)
                selector.clock = max(selector.clock, when)
                ready.append(call)
        while ready:
            call = ready.popleft()
            if callback := call._callback:
                try:
                    call._context.run(callback, *call._args)
                except (Exception, asyncio.CancelledError) as error:
                    self.call_exception_handler({"message": f"{callback} failed", "exception": error})


class _Call:
    """An `asyncio.Handle` without its aids to debugging. Sockets and threads still queue real ones."""

    __slots__ = "_args", "_callback", "_context"
    _source_traceback = None

    def __init__(self, callback, arguments, context):
        self._callback, self._args = callback, arguments
        self._context = contextvars.copy_context() if context is None else context

    def cancel(self):
        self._callback = self._args = None


class _PipeEnd(asyncio.Transport):
    def __init__(self, protocol, context):
        super().__init__()
        self.protocol, self._context = protocol, context
        self._is_closing = False

    def tell(self, callback, *arguments):
        asyncio.get_running_loop().call_soon(callback, *arguments, context=self._context)

    def write(self, data):
        if not self._is_closing:
            self.peer.tell(self.peer._receive, bytes(data))

    def close(self):
        if not self._is_closing:
            self._is_closing = True
            self.tell(self.protocol.connection_lost, None)
            self.peer.tell(self.peer.close)

    abort = close

    def is_closing(self):
        return self._is_closing

    def pause_reading(self):
        """Nothing that is sent is large enough to need holding back."""

    resume_reading = pause_reading

    def _receive(self, data):
        if not self._is_closing:
            self.protocol.data_received(data)
