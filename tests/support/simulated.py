"""The real bot and database inside simcord, a Discord that somebody else modelled."""

from contextlib import AsyncExitStack, asynccontextmanager
from unittest.mock import patch

import discord

from bot.client import TreasureRace
from bot.demo.offline.limits import breaches_in
from bot.racing.second_taps import DOUBLE_TAP_S
from bot.settings import Settings
from bot.storage.opening import open_database
from tests.support import screen
from tests.support.simulated_sender import SimulatedSender
from tests.support.stepped_env import SteppedEnv


class Posted:
    """A message that the bot posted, always as it is now."""

    def __init__(self, result):
        assert result.acknowledged
        self.result = result

    @property
    def now(self):
        message = self.result.response
        embeds = [embed.to_dict() for embed in message.embeds]
        return {"content": message.content, "embeds": embeds, "components": message.components}

    @property
    def text(self):
        return screen.text(self.now)

    async def attachment(self):
        [file] = self.result.response.attachments
        return await file.read()

    @property
    def private(self):
        return self.result.response.ephemeral


class Simulation:
    def __init__(self, database_url, settings):
        self.database_url, self.settings = database_url, settings
        self._cleanup = AsyncExitStack()

    async def start(self):
        self.env = SteppedEnv(await self._new_bot(), shard_count=1, settle_timeout=30)
        await self.env.start()
        self.guild = self.env.create_guild()
        self.channel = self.guild.create_text_channel("races")
        self.ann, self.bob = self.member("Ann"), self.member("Bob")
        await self.env.settle()

    async def restart(self):
        """As abrupt as a crash: nothing gets to finish."""
        await self.env.restart_bot(await self._new_bot())

    async def stop(self):
        try:
            await self.env.check_that_nothing_is_stuck()
        finally:
            await self.env.shutdown()
            await self._cleanup.aclose()
        self.env.raise_errors()
        for request in self.env.backend.http_requests:
            breaches = breaches_in(request.method, request.path, request.json)
            assert not breaches, f"Discord's limits were broken: {breaches}"

    async def _new_bot(self):
        self.database = await self._cleanup.enter_async_context(open_database(self.database_url))
        with patch("bot.transport.incoming.Sender", SimulatedSender):
            return TreasureRace(Settings(**self.settings), self.database)

    def member(self, name, guild=None, **permissions):
        guild = guild or self.guild
        roles = (
            [guild.create_role("staff", permissions=discord.Permissions(**permissions))]
            if permissions
            else []
        )
        return guild.add_member(self.env.create_user("user", global_name=name), roles=roles)

    def visitor(self, who, guild):
        """The same person, as a member of another server."""
        return guild.add_member(who.user)

    def second_server(self):
        guild = self.env.create_guild("Elsewhere")
        return guild, guild.create_text_channel("races")

    async def wait(self, seconds):
        await self.env.advance_time(seconds)

    async def slash(self, who, command, channel=None, **options):
        return Posted(await who.slash(channel or self.channel, command, **options))

    async def press(self, who, posted, name):
        posted = await self._holding(who, posted, name)
        part = screen.button(posted.now, name)
        assert part, f"no {name} button on:\n{posted.text}"
        return Posted(await who.click(posted.result.response, custom_id=part["custom_id"]))

    async def confirm(self, who, posted, name):
        """Presses a costly button twice, as a decision and not as a slip."""
        posted = await self._holding(who, posted, name)
        await self.press(who, posted, name)
        await self.wait(DOUBLE_TAP_S + 0.001)
        return await self.press(who, posted, name)

    async def _holding(self, who, posted, name):
        """The message itself, or its More menu if the button is there."""
        return await self.press(who, posted, "more") if screen.is_behind_more(posted.now, name) else posted

    async def choose(self, who, posted, menu, value):
        custom_id = screen.button(posted.now, menu)["custom_id"]
        return Posted(await who.select(posted.result.response, [value], custom_id=custom_id))

    async def start_race(self, host, *guests, **options):
        board = await self.slash(host, "race", **options)
        for guest in guests:
            await self.press(guest, board, "Join")
        await self.press(host, board, "Start")
        await self.wait(3.001)
        return board

    async def solve(self, who, board, step=False):
        for arrow in screen.solution(board.now, step):
            await self.press(who, board, arrow)

    async def play(self, *finishers, after=1, **options):
        """A whole race, in which people finish in the order given, `after` seconds apart."""
        board = await self.start_race(*finishers, **options)
        for who in finishers:
            await self.wait(after)
            await self.solve(who, board)
        await self.wait(5)
        return board

    async def start_daily(self, who, channel=None):
        menu = await self.slash(who, "daily", channel)
        board = await self.press(who, menu, "play")
        await self.wait(3.001)
        return board

    async def play_daily(self, who, channel=None, after=1, wasted_taps=0):
        board = await self.start_daily(who, channel)
        await self.wait(after)
        for arrow in screen.detour(board.now, wasted_taps):
            await self.press(who, board, arrow)
        return board


@asynccontextmanager
async def simulated_discord(database_url, **settings):
    simulation = Simulation(database_url, settings)
    # Its clock stands still between taps, so every one would seem too quick to be meant.
    with patch("bot.transport.misclicks.SETTLES_IN_S", 0), patch("bot.core.buttons.DOUBLE_TAP_S", 0):
        await simulation.start()
        try:
            yield simulation
        finally:
            await simulation.stop()
