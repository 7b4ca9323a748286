"""A rolling redeploy in mid-race, with real processes. The tests and the benchmark share it."""

import asyncio
import re
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass

import aiohttp
import ephemeral_port_reserve

from bot.storage.database_location import connected, locate
from bot.tasks import now
from tests.support import screen
from tests.support.programs import output_at_exit
from tests.support.wire import fetch, quickly, until


async def until_healthy(port, within=60):
    """Gives the page's text."""
    async with asyncio.timeout(within):
        while True:
            with suppress(aiohttp.ClientConnectionError):
                status, text = await fetch(port, "health")
                if status == 200:
                    return text
            await asyncio.sleep(0.1)


@dataclass
class Handover:
    finishes: int
    lost: int
    false_interruptions: int
    offline_s: float
    """From the old process's exit or death until the new one answered a command."""
    old_log: str


class Platform:
    """Starts a new process, waits until it is healthy, and only then stops the old one."""

    def __init__(self, offline, database_url):
        self._offline = offline
        self._url = database_url
        self._processes = AsyncExitStack()
        self.running = None

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_error):
        await self._processes.aclose()

    async def start_process(self):
        port = ephemeral_port_reserve.reserve()
        starting = self._offline.bot_process(self._url, "run", METRICS_PORT=str(port))
        return await self._processes.enter_async_context(starting), port

    async def deploy_first(self):
        self.running, _ = await self.start_process()
        await until(lambda: self._offline.discord.gateway.shards)

    async def redeploy_in_mid_race(self, host, guest):
        """Both tap before the new process starts, while it waits, and after the old one is told to stop."""
        offline, old = self._offline, self.running
        board = await offline.start_race(host, guest, difficulty="easy")
        route = screen.solution(board.body)

        async def tap(arrows):
            for arrow in arrows:
                taps = (offline.press(who, board, arrow) for who in (host, guest))
                await asyncio.gather(*taps, asyncio.sleep(quickly() + 0.05))

        await tap(route[:1])
        self.running, port = await self.start_process()
        await until_healthy(port)
        await tap(route[1:4])
        old.terminate()
        await tap(route[4:])
        old_log = await output_at_exit(old)
        offline_s = await self._time_to_answer(host)
        shown = [screen.text(frame.body) for frame in offline.frames[board]]
        stored = await self._finishers(re.findall(r"Race (\d+) opened", old_log)[-1])
        return Handover(
            finishes=2,
            lost=len({host.id, guest.id} - stored),
            false_interruptions=int(any("interrupted" in text.lower() for text in shown)),
            offline_s=offline_s,
            old_log=old_log,
        )

    async def kill_and_restart(self, who):
        """Gives the seconds from the kill until the next process, started only then, answered a command."""
        self.running.kill()
        killed_at = now()
        await self.running.wait()
        await until(lambda: not self._offline.discord.gateway.shards)
        self.running, _ = await self.start_process()
        await self._time_to_answer(who)
        return now() - killed_at

    async def _time_to_answer(self, who):
        began = now()
        await until(lambda: self._offline.discord.gateway.shards, within=60, poll=0.01)
        assert await self._offline.slash(who, "leaderboard")
        return now() - began

    async def _finishers(self, race_id):
        async with connected(locate(self._url), as_is=True) as database:
            query = "SELECT user_id FROM results WHERE race_id = $1 AND time_ms IS NOT NULL"
            return {user_id for (user_id,) in await database.fetch(query, int(race_id))}
