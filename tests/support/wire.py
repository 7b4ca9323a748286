"""Simulated players on the offline Discord, and a record of every frame that they were shown."""

import asyncio
import re
from collections import defaultdict
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from itertools import pairwise, takewhile
from typing import NamedTuple
from unittest.mock import patch

import aiohttp

from bot.client import TreasureRace
from bot.demo.offline.conditions import Conditions
from bot.demo.offline.redirect import redirected
from bot.demo.offline.server import OfflineDiscord
from bot.demo.offline.world import BOT_TOKEN, Channel, Person
from bot.metrics import RACES_RUNNING
from bot.racing.second_taps import DOUBLE_TAP_S
from bot.settings import Settings
from bot.storage.opening import open_database
from bot.tasks import now
from bot.transport.misclicks import SETTLES_IN_S
from tests.support import screen
from tests.support.programs import python_process

INTERNET = (0.03, 0.09)
READING_S = SETTLES_IN_S + INTERNET[1]
MOVES = "left", "up", "down", "right", "shift", "wait", "restart"
ANN, BOB, CAT = Person(1, "Ann"), Person(2, "Bob"), Person(3, "Cat")


class Shown(NamedTuple):
    at: float
    sent_at: float
    body: dict


def quickly():
    """The shortest gap between taps with which a run still counts."""
    return 0.23


async def until(condition, within=120, poll=0.05):
    deadline = now() + within
    while not condition():
        if now() > deadline:
            raise TimeoutError
        await asyncio.sleep(poll)


async def fetch(port, page):
    """The status and text of a page of the bot's metrics endpoint."""
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}/{page}") as response:
        return response.status, await response.text()


def races_open():
    """As the host's metrics show it. A race counts until its last frame is through."""
    [family] = RACES_RUNNING.collect()
    return family.samples[0].value


async def until_quiet(within=120):
    await until(lambda: not races_open(), within)


def steps_by_token(body):
    """The agent's steps, and each person's percentage of the way."""
    found = re.findall(r"^(.) (?:.* · )?(\d+)(?: step|%)", screen.text(body), re.MULTILINE)
    return {token: int(steps) for token, steps in found}


def stage(body):
    """Lobby, countdown, race, over, saved."""
    text = screen.text(body)
    if screen.button(body, "rematch"):
        return 3 if "⏳" in text else 4
    return 2 if screen.is_racing(body) else int("Get ready" in text)


def count_backward(frames, straying=()):
    """People who take a wrong turn really do go back, so the tokens in `straying` are passed over."""
    states = [(stage(frame.body), steps_by_token(frame.body)) for frame in frames]
    states = [(at, {one: steps[one] for one in steps if one not in straying}) for at, steps in states]
    return sum(
        stage_after < stage_before or any(steps < before.get(token, 0) for token, steps in after.items())
        for (stage_before, before), (stage_after, after) in pairwise(states)
    )


class Wire:
    def __init__(self, conditions, channels=3, per_server=2, seed=0, starts_at=None):
        """`starts_at` is the Unix time that Discord's clock shows at first, if that is not to be today's."""
        self.channels = [Channel(100 + n, (1 + n // per_server) << 22) for n in range(channels)]
        self.discord = OfflineDiscord(self.channels, conditions, seed)
        if starts_at is not None:
            self.discord.world.clock_shift = starts_at - self.discord.world.time()
        self.conditions, self.counts = conditions, self.discord.network.counts
        self.frames = defaultdict(list)
        self.discord.world.watchers.append(
            lambda message, sent_at: self.frames[message].append(Shown(now(), sent_at, message.body))
        )

    async def slash(self, who, command="race", channel=0, **options):
        """The message that the bot answered with."""
        return (await self.discord.slash(who, self.channels[channel], command, **options)).message

    async def press(self, who, message, name, seen=None):
        """Presses a button of the frame last `seen`, or after reading it; None if it has no such button."""
        if seen is None and name not in MOVES:
            await self.read(message)
        if seen is None and screen.is_behind_more(message.body, name):
            message = await self.menu(who, message)
        part = screen.button(seen or message.body, name)
        return part and await self.discord.click(who, message, part["custom_id"])

    async def read(self, message):
        """Waits as a person would who sees its buttons change."""
        frames = self.frames[message]
        while frames:
            now_shown = screen.faces(frames[-1].body)
            *_, first = takewhile(
                lambda frame, faces=now_shown: screen.faces(frame.body) == faces, frames[::-1]
            )
            is_untouched = first is frames[0] and getattr(message.origin, "source", None) is None
            if is_untouched or (wait := first.at + READING_S - now()) <= 0:
                return
            await asyncio.sleep(wait + 0.001)

    async def menu(self, who, lobby):
        menu = (await self.discord.click(who, lobby, screen.button(lobby.body, "more")["custom_id"])).message
        await self.read(menu)
        return menu

    async def confirm(self, who, message, name):
        """Presses a costly button twice, as a decision and not as a slip."""
        if screen.is_behind_more(message.body, name):
            message = await self.menu(who, message)
        await self.press(who, message, name)
        await asyncio.sleep(DOUBLE_TAP_S + 0.1)
        return await self.press(who, message, name)

    async def start_race(self, host, *guests, channel=0, within=120, **options):
        board = await self.slash(host, channel=channel, **{"difficulty": "hard", **options})
        for guest in guests:
            await self.press(guest, board, "Join")
        await self.press(host, board, "Start")
        await until(lambda: screen.is_racing(board.body), within, poll=0.2)
        return board

    async def solve(self, who, board, gap=lambda: 0.5):
        """Taps the route, never before the last tap's answer. Returns the taps."""
        taps = []
        for arrow in screen.solution(board.body):
            ready_at = now() + gap()
            taps.append(await self.press(who, board, arrow))
            await asyncio.sleep(ready_at - now())
        return taps

    async def until_saved(self, board, within=120):
        await until(lambda: stage(board.body) == 4, within, poll=0.5)
        return screen.text(board.body)

    async def start_bot(self, **settings):
        self.bot = TreasureRace(Settings(**settings), self.database)
        self.connection = asyncio.create_task(self.bot.start(BOT_TOKEN))
        await until(self.bot.is_ready)

    async def stop_bot(self):
        await self.bot.close()
        await self.connection

    async def crash(self, **settings):
        """Cancels all that the bot is doing, with no last write or frame, and starts another."""
        await self.stop_bot()
        await asyncio.sleep(100)
        await self.start_bot(**settings)

    def bot_process(self, database_url, *arguments, module="bot.demo.offline.redirect", **environment):
        environment = {"DISCORD_TOKEN": BOT_TOKEN, "DATABASE_URL": database_url, **environment}
        return python_process("-m", module, self.discord.port, *arguments, **environment)


@asynccontextmanager
async def offline_discord(conditions=None, **options):
    wire = Wire(conditions or Conditions(delay=INTERNET), **options)
    async with wire.discord.listening():
        yield wire
    assert not wire.discord.network.breaches, f"Discord's limits were broken: {wire.discord.network.breaches}"


@asynccontextmanager
async def bot_on_the_wire(database_url, conditions=None, settings=None, **options):
    """The real bot and database in this process. Its time of day follows the loop's clock too."""
    async with offline_discord(conditions, **options) as wire, open_database(database_url) as wire.database:
        time_of_day = patch(
            "bot.tasks.utcnow", lambda: datetime.fromtimestamp(wire.discord.world.time(), UTC)
        )
        with redirected(wire.discord.port), time_of_day:
            try:
                await wire.start_bot(**settings or {})
                yield wire
            finally:
                await wire.stop_bot()
