"""Evenings of play by a crowd, with troubles, on the offline Discord and in virtual time.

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

from bot.demo.offline.conditions import Buckets, Conditions
from bot.demo.offline.redirect import redirected
from bot.demo.offline.server import OfflineDiscord
from bot.demo.offline.world import Channel, ChannelKind, Role
from bot.storage.opening import open_database
from tests.support.soak.attempts import id_at, place_of
from tests.support.soak.crowd import Crowd
from tests.support.soak.direct_line import direct_line
from tests.support.soak.english import LOCALES
from tests.support.soak.findings import Check, Findings, TracebackWatch
from tests.support.soak.host import hosting, is_alive, task_of_its_process
from tests.support.soak.people import SimulatedPerson
from tests.support.soak.recount import check_ratings
from tests.support.soak.shortcuts import shortcuts
from tests.support.soak.tally import Tally
from tests.support.soak.troubles import Troubles
from tests.support.soak.witness import Witness
from tests.support.wire import INTERNET, races_open, until

FIRST_EVENING = datetime(2026, 3, 2, 18, tzinfo=UTC)
COMES_TO_REST_WITHIN_S = 3600
"""An abandoned series plays out its round, and a cup keeps its message for as long as a token lives."""
CHAMPION = Role(77, "Champion")
CLUBS = 996 << 22, 997 << 22
LEAGUE, SERVER_WITHOUT_APP = 998 << 22, 999 << 22
IDLE_CUP = "Arena._run", "sleep"
"""The tasks of a cup's lobby, which waits a day for its start."""


def every_kind_of_place(servers):
    """Each channel, with its number of regulars.

    A server has one busy channel and two quiet ones. In one more, only people have installed the app.
    Another is a league, with enough people for divisions. Two clubs play one short cup after another, so that
    seasons end.
    """
    in_servers = {Channel(100 + one, (1 + one // 3) << 22): 1 if one % 3 else 3 for one in range(3 * servers)}
    return in_servers | {
        Channel(98, LEAGUE): 11,
        Channel(99, SERVER_WITHOUT_APP): 2,
        Channel(1000 << 22, kind=ChannelKind.GROUP_DM): 2,
        Channel(1001 << 22, kind=ChannelKind.DM): 2,
        Channel(1002 << 22, kind=ChannelKind.BOT_DM): 1,
        Channel(96, CLUBS[0]): 3,
        Channel(97, CLUBS[1]): 4,
    }


class Soak:
    def __init__(self, discord, regulars, database, database_url, seed, trouble_every_s, processes):
        self._discord, self.database, self._random = discord, database, random.Random(seed)
        self.trouble_every_s = trouble_every_s
        self.findings = Findings()
        self.tally = Tally(self.findings.uses)
        self.troubles = Troubles(discord, database_url, self._random, processes)
        engine = "sqlite" if database_url.startswith("sqlite") else "postgres"
        self.witness = Witness(discord.world, database, engine, self.troubles, self.findings)
        self.crowd = Crowd(
            discord, list(regulars), [CHAMPION], self._random, self.witness, self.troubles, self.tally.modes
        )
        self.crowd.leagues |= {LEAGUE, *CLUBS}
        self.crowd.clubs.update(CLUBS)
        for channel, people in regulars.items():
            self.crowd.people += [SimulatedPerson(self.crowd, channel) for _ in range(people)]

    @property
    def races(self):
        return self.tally.endings.total()

    def never_reached(self):
        return self.crowd.never_reached(self._routes)

    async def start(self):
        await self.troubles.start_bot()
        await self._discord.until_connected()
        for guild_id in sorted({channel.guild_id for channel in self._discord.world.channels}):
            await self._discord.servers.save_role(guild_id, CHAMPION)
            await self._discord.servers.grant_bot(guild_id, Permissions.all())
        await asyncio.sleep(10)
        self._routes = set(self.troubles.processes[0].bot.context.buttons.handlers)
        self._at_rest = self.troubles.running()

    async def evening(self, is_enough, may_stop_the_bot=True):
        self.crowd.going_home = False
        async with asyncio.TaskGroup() as people:
            for person in self.crowd.people:
                people.create_task(self._play(person))
            while not is_enough():
                await asyncio.sleep(self._random.expovariate(1 / (self.trouble_every_s or 1)))
                await self.witness.look()
                if self.trouble_every_s:
                    await self.troubles.cause_one(may_stop_the_bot)
            self.crowd.going_home = True
        await self._come_to_rest()
        places = sorted(set(map(place_of, self.crowd.channels)))
        await self.witness.close_the_books(places)
        for place in places:
            await check_ratings(self.database, place, self.findings)
        self._forget_the_evening()

    async def night(self):
        """Long enough for days to turn, morning posts to go out and cups to lapse."""
        self._leave_a_place()
        await asyncio.sleep(self._random.uniform(1, 12) * 3600)

    async def stop(self):
        for process in self.troubles.processes:
            await process.ask_to_stop()
            await process.until_exited()
        await asyncio.sleep(1)
        left = self.troubles.running()
        self.findings.judge(Check.IDLE, not left, lambda: f"{left} outlived the bot")

    async def _play(self, person):
        """A screen that someone cannot cope with is a failure, but does not end a long run."""
        try:
            await person.play()
        except Exception:
            logging.getLogger(__name__).exception("Sim %d could not go on", person.person.id)

    def _leave_a_place(self):
        """Nobody resets a place without the bot, so its recount would take longer each evening."""
        world = self._discord.world
        old = self._random.choice([one for one in self.crowd.channels if one not in world.channels])
        new = Channel(world.new_id(), old.guild_id and world.new_id(), old.kind)
        if old.guild_id:
            world.servers_without_app = {new.guild_id}
            world.servers.pop(old.guild_id, None)
        self.crowd.replace(old, new)

    def _forget_the_evening(self):
        """The offline Discord shares the process, and would otherwise keep everything."""
        discord = self._discord
        for kept in (
            discord.world.messages,
            discord.world.interactions,
            discord.world.locales,
            discord.world.uploads,
        ):
            kept.clear()
        discord.gateway.identified_at.clear()
        discord.network.buckets = Buckets()
        self.crowd.forget_the_evening()
        self.troubles.forget_the_evening()

    async def _come_to_rest(self):
        await asyncio.sleep(120)  # for the last taps' writes, through the longest outage
        yesterday = id_at(self._discord.world.time() - 86_400)
        [(lobbies,)] = await self.database.fetch(
            "SELECT COUNT(*) FROM cups WHERE phase = 'lobby' AND id > $1", yesterday
        )
        at_rest = self._at_rest + Counter(IDLE_CUP * lobbies)

        def left():
            return self.troubles.running() - at_rest or list(self.troubles.races()) or races_open()

        with suppress(TimeoutError):
            await until(lambda: not left(), COMES_TO_REST_WITHIN_S, poll=10)
        self.findings.judge(Check.IDLE, not left(), lambda: f"still running: {left()}")


@asynccontextmanager
async def soaking(database_url, seed, regulars, trouble_every_s, processes=1):
    """It needs a `SoakLoop`. Each process runs one shard."""
    with_the_bot = [channel for channel in regulars if channel.guild_id not in (0, SERVER_WITHOUT_APP)]
    discord = OfflineDiscord(with_the_bot, Conditions(delay=INTERNET, user_installs=True), seed)
    world, loop, log = discord.world, asyncio.get_running_loop(), logging.getLogger()
    world.servers_without_app.add(SERVER_WITHOUT_APP)
    for number, guild_id in enumerate(sorted({channel.guild_id for channel in regulars} - {0}), seed):
        world.servers[guild_id].locale = LOCALES[number % len(LOCALES)]
    world.clock_shift = FIRST_EVENING.timestamp() - world.time()
    async with AsyncExitStack() as stack:
        stack.enter_context(shortcuts(seed))
        await stack.enter_async_context(discord.listening())
        database = await stack.enter_async_context(open_database(database_url))
        soak = Soak(discord, regulars, database, database_url, seed, trouble_every_s, processes)
        stack.enter_context(redirected(discord.port))
        stack.enter_context(patch("bot.tasks.utcnow", lambda: datetime.fromtimestamp(world.time(), UTC)))
        stack.enter_context(direct_line(discord))
        stack.enter_context(soak.tally.counting())
        stack.enter_context(patch.object(log, "handlers", [TracebackWatch(soak.findings, is_alive)]))
        loop.set_task_factory(task_of_its_process)
        stack.callback(loop.set_task_factory, None)
        stack.enter_context(hosting())
        stack.push_async_callback(soak.troubles.kill_all)
        await soak.start()
        yield soak
        await soak.stop()
    assert not discord.network.breaches, f"Discord's limits were broken: {discord.network.breaches}"
