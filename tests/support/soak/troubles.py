"""What goes wrong during a soak."""

import asyncio
import math
from collections import Counter
from contextlib import contextmanager

from bot.demo.offline.conditions import Fault, Limit
from bot.demo.offline.rest import ANSWER_WITHIN_S
from bot.tasks import now
from tests.support.soak.host import BotProcess
from tests.support.wire import until


class Troubles:
    def __init__(self, discord, database_url, random):
        self._discord, self._database_url, self._random = discord, database_url, random
        self._conditions = discord.network.conditions
        self.process = BotProcess()
        self.caused = Counter()
        self._stops = []
        self._reachable_since = 0
        self._to_come = []

    @property
    def all_have_come(self):
        return len(self.caused) == len(self._kinds())

    def was_reachable_since(self, time):
        return self._reachable_since < time

    def stopped_within(self, time, seconds):
        return any(time <= stop <= time + seconds for stop in self._stops)

    async def start_bot(self):
        self.process = BotProcess()
        await self.process.start(self._database_url, self._random)

    def forget_the_evening(self):
        self._stops.clear()

    async def cause_one(self, may_stop_the_bot):
        """Each kind comes once before any comes again."""
        if not self._to_come:
            self._to_come = self._kinds()
            self._random.shuffle(self._to_come)
        trouble = self._to_come.pop()
        if trouble in (self.kill, self.restart) and not may_stop_the_bot:
            return
        self.caused[trouble.__name__] += 1
        self._conditions.faults = [fault for fault in self._conditions.faults if fault.times]
        await trouble()

    async def kill(self):
        with self._out_of_reach():
            await self._replace_process()

    async def restart(self):
        await self.process.wind_down()
        with self._out_of_reach():
            await self.process.close()
            await self._replace_process()

    async def gateway_drops(self):
        with self._out_of_reach():
            await self._discord.gateway.hang_up()
            await until(lambda: self._discord.gateway.shards, within=600)

    async def events_come_late(self):
        async with self._discord.holding_events():
            await asyncio.sleep(ANSWER_WITHIN_S - 1)

    async def database_is_down(self):
        self.process.database.down_until = now() + self._random.choice([1, 5, 20, 120])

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

    async def _replace_process(self):
        self._stops.append(now())
        await self.process.kill()
        await asyncio.sleep(self._random.uniform(1, 5))
        await self.start_bot()

    @contextmanager
    def _out_of_reach(self):
        self._reachable_since = math.inf
        yield
        self._reachable_since = now()
