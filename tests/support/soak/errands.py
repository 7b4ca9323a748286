"""What people go out of their way to do, as chance alone would seldom bring it about at the right moment."""

import asyncio

from discord import Permissions

from tests.support.soak import scoreboards
from tests.support.soak.attempts import DELETE, RESET
from tests.support.wire import READING_S

CHANCES = {"delete": 0.02, "reset": 0.015, "details": 0.3, "replay": 0.3, "stats": 0.1}
"""Of each errand, at each moment that invites it."""
LEAVES_FOR_GOOD = 0.6


class Errands:
    def __init__(self, crowd, runner):
        self._crowd, self._random, self._runner = crowd, crowd.random, runner

    async def while_playing(self):
        """For when their race, series, rematches or cup may be going on. Tells whether they have gone."""
        runner = self._runner
        if self._comes_up("reset") and Permissions(runner.person.permissions).manage_guild:
            await self._go_through(runner.channel, "race-admin reset", RESET)
        if not self._comes_up("delete"):
            return False
        await self._go_through(self._crowd.far_from(runner.channel), "privacy", "privacy:delete", DELETE)
        if self._random.random() < LEAVES_FOR_GOOD:
            runner.person = self._crowd.newcomer()
        return True

    async def look_back(self, message):
        """At a result or podium. A replay takes much CPU, so it is kept for where several did not finish."""
        sight = self._crowd.look_at(message)
        if self._comes_up("details"):
            await asyncio.sleep(READING_S)
            await self._press(message, "details")
            is_open_order = sum(line.place is None for line in scoreboards.racers(sight.text)) > 1
            if is_open_order and self._comes_up("replay"):
                await self._press(message, "replay")
        if self._comes_up("stats"):
            await self._runner.type(message.origin.channel, "stats")
        await self.while_playing()

    def _comes_up(self, errand):
        return self._random.random() < self._crowd.chances[errand]

    async def _go_through(self, channel, command, *buttons):
        if all(one.name != command for one in self._crowd.commands_in(channel)):
            return
        message = (await self._runner.type(channel, command)).message
        for action in buttons:
            await asyncio.sleep(READING_S + self._random.uniform(0, 0.3))
            if not await self._press(message, action):
                return

    async def _press(self, message, action):
        custom_id = message and not message.deleted and self._crowd.look_at(message).ids.get(action)
        return custom_id and await self._runner.press(message, action, {"custom_id": custom_id})
