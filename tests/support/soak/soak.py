"""Evenings of play by a crowd, with troubles, on the wire and in virtual time.

After each evening everyone goes home, the bot must come to rest, and what it stored is counted again.
"""

import asyncio
import logging
import random
from collections import Counter
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from datetime import UTC, datetime
from unittest.mock import patch

from discord import Permissions

from bot import metrics
from bot.demo.offline.conditions import Buckets, Conditions
from bot.demo.offline.redirect import redirected
from bot.demo.offline.server import OfflineDiscord
from bot.demo.offline.world import Channel, ChannelKind, Role
from bot.storage.opening import open_database
from bot.workers import Worker
from tests.support.soak.findings import Check, Findings, TracebackWatch
from tests.support.soak.host import is_alive, task_of_its_process
from tests.support.soak.people import Crowd, SimulatedPerson
from tests.support.soak.recount import check_ratings
from tests.support.soak.troubles import Troubles
from tests.support.soak.witness import Witness
from tests.support.wire import INTERNET, races_open, until

FIRST_EVENING = datetime(2026, 3, 2, 18, tzinfo=UTC)
REGULARS = {ChannelKind.IN_SERVER: 3, ChannelKind.GROUP_DM: 2, ChannelKind.DM: 2, ChannelKind.BOT_DM: 1}
COMES_TO_REST_WITHIN_S = 3600
"""An abandoned series plays out its round, and a cup keeps its message for as long as a token lives."""
CHAMPION = Role(77, "Champion")
SERVER_WITHOUT_APP = 999 << 22
CHATS = [
    Channel((1000 + number) << 22, kind=kind)
    for number, kind in enumerate([ChannelKind.GROUP_DM, ChannelKind.DM, ChannelKind.BOT_DM])
]
IDLE_CUP = "Arena._run", "sleep"
"""The tasks of a cup's lobby, which waits a day for its start."""


def every_kind_of_place(servers):
    """Servers of two channels each, one where only people have installed the app, and private chats."""
    channels = [Channel(100 + number, (1 + number // 2) << 22) for number in range(2 * servers)]
    return [*channels, Channel(99, SERVER_WITHOUT_APP), *CHATS]


class Soak:
    def __init__(self, discord, channels, database, database_url, seed, trouble_every_s):
        self._discord, self._database, self._random = discord, database, random.Random(seed)
        self._trouble_every_s, self._races_before = trouble_every_s, _races_ended()
        self.findings = Findings()
        self.troubles = Troubles(discord, database_url, self._random)
        self._witness = Witness(discord.world, database, self.troubles, self.findings)
        self.crowd = Crowd(discord, channels, [CHAMPION], self._random, self._witness)
        for channel in channels:
            regulars = REGULARS[channel.kind]
            self.crowd.people += [SimulatedPerson(self.crowd, channel) for _ in range(regulars)]

    @property
    def races(self):
        """Those that ran to an end, and so neither a lobby called off nor a race that died with the bot."""
        return _races_ended() - self._races_before

    def never_reached(self):
        return self.crowd.never_reached(self.troubles.process.bot._context.routes)

    async def start(self):
        await self.troubles.start_bot()
        await self._discord.until_connected()
        for guild_id in sorted({channel.guild_id for channel in self._discord.world.channels}):
            await self._discord.servers.save_role(guild_id, CHAMPION)
            await self._discord.servers.grant_bot(guild_id, Permissions.all())
        await asyncio.sleep(10)
        self._at_rest = self.troubles.process.running()

    async def evening(self, is_enough):
        self.crowd.going_home = False
        async with asyncio.TaskGroup() as people:
            for person in self.crowd.people:
                people.create_task(person.play())
            while not is_enough():
                await asyncio.sleep(self._random.expovariate(1 / (self._trouble_every_s or 1)))
                if self._trouble_every_s:
                    await self.troubles.cause_one()
            self.crowd.going_home = True
        await self._come_to_rest()
        await self._witness.close_the_books()
        await check_ratings(self._database, self.findings)
        # The stand-in shares the process, and would otherwise keep everything.
        self._discord.world.messages.clear()
        self._discord.world.interactions.clear()
        self._discord.network.buckets = Buckets()

    async def night(self):
        """Long enough for days to turn, morning posts to go out and cups to lapse."""
        await asyncio.sleep(self._random.uniform(1, 12) * 3600)

    async def stop(self):
        process = self.troubles.process
        await process.wind_down()
        await process.close()
        await asyncio.sleep(1)
        left = process.running()
        self.findings.judge(Check.IDLE, not left, lambda: f"{left} outlived the bot")

    async def _come_to_rest(self):
        process = self.troubles.process
        await asyncio.sleep(120)  # for the last taps' writes, through the longest outage
        [(lobbies,)] = await self._database.fetch("SELECT COUNT(*) FROM cups WHERE phase = 'lobby'")
        at_rest = self._at_rest + Counter(IDLE_CUP * lobbies)

        def left():
            return process.running() - at_rest or list(process.bot.arena.sessions) or races_open()

        with suppress(TimeoutError):
            await until(lambda: not left(), COMES_TO_REST_WITHIN_S, poll=10)
        self.findings.judge(Check.IDLE, not left(), lambda: f"still running: {left()}")


@asynccontextmanager
async def soaking(database_url, seed, channels, trouble_every_s):
    """It needs the virtual-time loop."""
    with_the_bot = [channel for channel in channels if channel.guild_id not in (0, SERVER_WITHOUT_APP)]
    discord = OfflineDiscord(with_the_bot, Conditions(delay=INTERNET, user_installs=True), seed)
    world, loop, log = discord.world, asyncio.get_running_loop(), logging.getLogger()
    world.servers_without_app.add(SERVER_WITHOUT_APP)
    world.clock_shift = FIRST_EVENING.timestamp() - world.time()
    random.seed(seed)  # for the bot's pauses between tries
    async with AsyncExitStack() as stack:
        await stack.enter_async_context(discord.listening())
        database = await stack.enter_async_context(open_database(database_url))
        soak = Soak(discord, channels, database, database_url, seed, trouble_every_s)
        stack.enter_context(redirected(discord.port))
        stack.enter_context(patch("bot.tasks.utcnow", lambda: datetime.fromtimestamp(world.time(), UTC)))
        stack.enter_context(patch("secrets.randbits", random.Random(seed).getrandbits))
        stack.enter_context(patch.object(Worker, "run", _in_this_process))
        stack.enter_context(patch.object(log, "handlers", [TracebackWatch(soak.findings, is_alive)]))
        loop.set_task_factory(task_of_its_process)
        stack.callback(loop.set_task_factory, None)
        stack.push_async_callback(lambda: soak.troubles.process.kill())
        await soak.start()
        yield soak
        await soak.stop()


async def _in_this_process(_worker, job, *arguments):
    """Each restart would otherwise start two interpreters. The pause lets taps fall within the job."""
    await asyncio.sleep(0.2)
    return job(*arguments)


def _races_ended():
    samples = [one for one in metrics.RACES.collect()[0].samples if one.name.endswith("_total")]
    return round(sum(one.value for one in samples if "called off" not in one.labels.values()))
