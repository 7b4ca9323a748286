"""What goes wrong during a soak."""

import asyncio
import math
from collections import Counter
from contextlib import contextmanager

from bot.demo.offline.conditions import Fault, Limit
from bot.demo.offline.rest import ANSWER_WITHIN_S
from bot.tasks import now
from tests.support.soak.handovers import Handover
from tests.support.soak.host import BotProcess, SharedDatabase
from tests.support.wire import until


class Troubles:
    def __init__(self, discord, database_url, random, processes):
        self._discord, self._database, self._random = discord, SharedDatabase(database_url), random
        self._conditions = discord.network.conditions
        self.processes = [BotProcess(shard, processes, self._database) for shard in range(processes)]
        """By shard."""
        self.caused = Counter()
        self.handovers = []
        """Those that have yet to be judged."""
        self._successor = None
        self._stops = []
        self._reachable_since = [0] * processes
        self._database_back_at = [-math.inf] * processes
        self._to_come = []

    @property
    def all_have_come(self):
        return len(self.caused) == len(self._kinds())

    def shard_of(self, channel):
        return (channel.guild_id >> 22) % len(self.processes)

    def running(self):
        return sum((process.running() for process in self.processes), Counter())

    def races(self):
        """The sessions of the processes that play."""
        playing = [one for one in self.processes if one.bot and not one.killed]
        return {race_id: race for one in playing for race_id, race in one.bot.arena.sessions.items()}

    def was_reachable_since(self, time, channel):
        return self._reachable_since[self.shard_of(channel)] < time

    def database_was_up_since(self, time, channel):
        """The time is Discord's."""
        back_at = self._database_back_at[self.shard_of(channel)]
        return back_at - now() < time - self._discord.world.time()

    def stopped_within(self, time, seconds):
        return any(time <= stop <= time + seconds for stop in self._stops)

    async def start_bot(self):
        for process in self.processes:
            await process.launch(self._random)
            await process.until_ready()
        await self._until_connected()

    async def kill_all(self):
        for process in filter(None, [*self.processes, self._successor]):
            await process.kill()

    def forget_the_evening(self):
        self._stops.clear()

    async def cause_one(self, may_stop_the_bot):
        """Each kind comes once before any comes again."""
        if not self._to_come:
            self._to_come = self._kinds()
            self._random.shuffle(self._to_come)
        trouble = self._to_come.pop()
        if trouble in (self.kill, self.restart, self.hand_over) and not may_stop_the_bot:
            return
        self.caused[trouble.__name__] += 1
        self._conditions.faults = [fault for fault in self._conditions.faults if fault.times]
        await trouble()

    async def kill(self):
        process = self._random.choice(self.processes)
        with self._out_of_reach(process):
            await self._replace(process)

    async def restart(self):
        process = self._random.choice(self.processes)
        await process.ask_to_stop()
        with self._out_of_reach(process):
            await process.until_exited()
            await self._replace(process)

    async def hand_over(self):
        """A rolling redeploy: the new process starts beside the old, which is then asked to stop."""
        old = self._random.choice(self.processes)
        new = self._successor = BotProcess(old.shard, len(self.processes), self._database)
        await new.launch(self._random)
        await asyncio.sleep(self._random.uniform(1, 8))
        races = [race for race in old.bot.arena.sessions.values() if race.state.under_way]
        asked_at = now()
        await old.ask_to_stop()
        back_at = old.database.down_until - now() + self._discord.world.time()
        handover = Handover(races, now() - asked_at, new.bot is not None, back_at)
        with self._out_of_reach(old):
            await old.until_exited()
            self._stops.append(now())
            await old.kill()
            self.processes[old.shard] = new
            self._successor = None
            await new.until_ready()
        self.handovers.append(handover)

    async def gateway_drops(self):
        with self._out_of_reach(*self.processes):
            await self._discord.gateway.hang_up()
            await self._until_connected()

    async def events_come_late(self):
        async with self._discord.holding_events():
            await asyncio.sleep(ANSWER_WITHIN_S - 1)

    async def database_is_down(self):
        process = self._random.choice(self.processes)
        back_at = now() + self._random.choice([1, 5, 20, 120])
        process.database.down_until = self._database_back_at[process.shard] = back_at

    async def edits_fail(self):
        how = self._random.choice([{"status": 502}, {"drop": "before"}, {"drop": "after"}])
        kind = self._random.choice(["edit", "edit", "follow-up", "post", "role"])
        self._conditions.faults.append(Fault(kind, times=self._random.randint(1, 8), **how))

    async def edit_stalls(self):
        self._conditions.faults.append(Fault("edit", times=3, stall=self._random.uniform(1, 12)))

    async def answer_fails(self):
        how = self._random.choice([{"status": 502}, {"drop": "before"}, {"drop": "after"}])
        self._conditions.faults.append(Fault("answer", **how))

    async def global_limit(self):
        self._conditions.faults.append(Fault("edit", status=429, scope="global", retry_after=4))

    async def channels_are_limited(self):
        self._conditions.hidden_limit = Limit(5, 5)
        await asyncio.sleep(10)
        self._conditions.hidden_limit = None

    async def message_is_deleted(self):
        world = self._discord.world
        if newest := list(world.messages.values())[-10:]:
            world.delete(self._random.choice(newest), now())

    def _kinds(self):
        return [
            self.kill,
            self.restart,
            self.hand_over,
            self.gateway_drops,
            self.events_come_late,
            self.database_is_down,
            self.edits_fail,
            self.edit_stalls,
            self.answer_fails,
            self.global_limit,
            self.channels_are_limited,
            self.message_is_deleted,
        ]

    async def _until_connected(self):
        await until(lambda: len(self._discord.gateway.shards) == len(self.processes), within=600)

    async def _replace(self, old):
        self._stops.append(now())
        await old.kill()
        await asyncio.sleep(self._random.uniform(1, 5))
        new = self.processes[old.shard] = BotProcess(old.shard, len(self.processes), self._database)
        await new.launch(self._random)
        await new.until_ready()

    @contextmanager
    def _out_of_reach(self, *processes):
        for process in processes:
            self._reachable_since[process.shard] = math.inf
        yield
        for process in processes:
            self._reachable_since[process.shard] = now()
