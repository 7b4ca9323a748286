"""What people go out of their way to do, as chance alone would seldom bring it about at the right moment."""

import asyncio
from datetime import UTC, datetime

from discord import Permissions

from tests.support.soak import scoreboards
from tests.support.soak.attempts import DELETE, RESET
from tests.support.soak.level_files import level_file
from tests.support.wire import READING_S

CHANCES = {
    "delete": 0.02,
    "reset": 0.015,
    "details": 0.3,
    "replay": 0.1,
    "stats": 0.1,
    "wander": 0.003,
    "retire": 0.003,
    "challenge": 0.05,
    "file": 0.01,
    "restore": 0.15,
    "ban": 0.01,
    "ban the champion": 0.1,
    "season": 0.3,
    "schedule": 0.01,
    "schedule the league": 0.2,
    "club's cup": 0.2,
}
"""Of each errand, at each moment that invites it."""
LEAVES_FOR_GOOD = 0.6
LEAGUES_SHARE_OF_RESETS = 0.02
"""Or no season would reach its end."""


class Errands:
    def __init__(self, crowd, runner):
        self._crowd, self._random, self._runner = crowd, crowd.random, runner

    async def while_playing(self):
        """For when their race, series, rematches or cup may be going on. Tells whether they have gone."""
        runner = self._runner
        may_reset = not self._is_in_league or self._random.random() < LEAGUES_SHARE_OF_RESETS
        if self._comes_up("reset") and self._moderates and may_reset:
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
            details = await self._press(message, "details")
            if details and self._comes_up("challenge"):
                await asyncio.sleep(READING_S)
                await self._press(details.message, "challenge:set")
            is_open_order = sum(line.place is None for line in scoreboards.racers(sight.text)) > 1
            if is_open_order and self._comes_up("replay"):
                await self._press(message, "replay")
        if self._comes_up("stats"):
            await self._runner.type(message.origin.channel, "stats")
        if self._comes_up("file"):
            upload = self._crowd.discord.upload(
                "level.txt", level_file(self._crowd.some_mode(), self._random)
            )
            await self._runner.type(message.origin.channel, "challenge", file=upload)
        is_podium = "cup:card" in sight.ids
        if self._moderates and message.origin.channel.guild_id == self._runner.channel.guild_id:
            await self._moderate(sight, is_podium)
        if is_podium and self._comes_up("season"):
            await self._runner.type(message.origin.channel, "leaderboard", board="season")
        await self.while_playing()

    async def keep_the_league_going(self):
        channel = self._runner.channel
        if channel.guild_id in self._crowd.clubs:
            if self._comes_up("club's cup"):
                await self._runner.type(channel, "cup", rounds=1, mode=self._crowd.some_mode())
        elif self._is_in_league and self._comes_up("schedule the league") and self._moderates:
            await self._schedule_a_cup(channel)

    async def switch_text_board_on(self):
        await self._go_through(self._runner.channel, "help", "help:text-on")

    @property
    def _moderates(self):
        channel, may_manage = self._runner.channel, Permissions(self._runner.person.permissions).manage_guild
        return may_manage and "race-admin" in self._crowd.discord.world.commands_in(channel)

    @property
    def _is_in_league(self):
        return self._runner.channel.guild_id in self._crowd.leagues

    async def _moderate(self, sight, is_podium):
        runner, channel = self._runner, self._runner.channel
        if "➖" in sight.text and self._comes_up("restore"):
            await runner.type(channel, "race-admin restore", race=sight.ids["details"].split(":")[1])
        if self._comes_up("schedule") and not self._is_in_league:
            await self._schedule_a_cup(channel)
        winner = next((one.person for one in self._crowd.people if sight.names_first(one.person)), None)
        if winner and self._comes_up("ban the champion" if is_podium else "ban"):
            await runner.type(channel, "race-admin ban", member=winner)
            await asyncio.sleep(self._random.uniform(5, 40))
            await runner.type(channel, "leaderboard", **{"board": "season"} if is_podium else {})
            await runner.type(channel, "race-admin unban", member=winner)

    async def _schedule_a_cup(self, channel):
        """For two minutes from now. If the server's time zone makes that another time, it is held at once."""
        soon = datetime.fromtimestamp(self._crowd.discord.world.time() + 130, UTC)
        options = {"day": "Daily", "time": f"{soon:%H:%M}", "rounds": self._random.randint(1, 2)}
        typed = await self._runner.type(
            channel, "race-admin schedule", channel=channel, mode=self._crowd.some_mode(), **options
        )
        await asyncio.sleep(5)
        if not self._crowd.cup_in(channel):
            await self._press(typed.message, "schedule:now")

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
