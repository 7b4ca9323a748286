"""Checks that need the database, started from a frame."""

import asyncio


class Lookups:
    def __init__(self):
        self._seen, self._running = set(), set()

    def start(self, check, *claim):
        """The clock stands still during a query, so this finds the database as it is when the frame shows."""
        if (check, claim) not in self._seen:
            self._seen.add((check, claim))
            lookup = asyncio.create_task(check(*claim))
            self._running.add(lookup)
            lookup.add_done_callback(lambda done: done.exception() or self._running.discard(done))

    async def finish(self):
        await asyncio.gather(*self._running)
        self._seen.clear()
