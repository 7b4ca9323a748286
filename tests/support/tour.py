"""Eight simulated people with long names play through the bot's screens, in one language and virtual time."""

import asyncio
from typing import NamedTuple

from discord import Permissions

from bot.demo.offline.world import Person
from bot.racing.second_taps import DOUBLE_TAP_S
from tests.support import screen
from tests.support.hunts import FOX, hunt_to_the_end, turn_of
from tests.support.league import calls, lobbies, schedule_at
from tests.support.setups import CHAMPION, MOD, furnish, set_up
from tests.support.wire import until

HOST, *GUESTS = EIGHT = [
    Person(n, f"_Maximiliane_Wolkenstein-Ortega{n}", Permissions(manage_guild=n == 1).value)
    for n in range(1, 9)
]
"""Each name is as long as Discord allows."""


class Stop(NamedTuple):
    body: dict
    private: bool
    files: dict


def control(message, action):
    """By a part of its id, which is the same in every language."""
    usable = [part for part in screen.components(message.body) if not part.get("disabled")]
    return next(
        (part for part in usable if action in part["custom_id"].replace("menu-", "").split(":")), None
    )


def is_running(board):
    """Arrows can show before the start too, but not together with the treasure and the time of the end."""
    return screen.is_racing(board.body) and "<t:" in screen.text(board.body) and screen.find(board.body, "💰")


class Tour:
    def __init__(self, wire, locale):
        self.wire, self.locale, self.stops = wire, locale, {}
        for person in *EIGHT, MOD:
            wire.discord.world.locales[person.id] = locale

    async def play(self, *, replays=False):
        """Returns the named stops. `wire.frames` holds those between them too. Replays are slow to draw."""
        for channel in self.wire.channels:
            await self.wire.discord.servers.set_locale(channel.guild_id, self.locale)
        await self._race(replays)
        await self._hunt(replays)
        for part in self._series, self._modes, self._daily, self._cup, self._pages, self._moderation:
            await part()
        return self.stops

    async def _see(self, name, message):
        await asyncio.sleep(0.4)
        await until(lambda: not message.thinking)
        self.stops[name] = Stop(message.body, message.private, dict(message.files))
        return message

    async def _press(self, who, message, action):
        """Gives the message that shows the answer."""
        await until(lambda: control(message, action), within=90, poll=0.25)
        await self.wire.read(message)
        tap = await self.wire.discord.click(who, message, control(message, action)["custom_id"])
        await asyncio.sleep(0.4)
        return tap.follow_ups[-1] if tap.follow_ups else tap.message

    async def _show(self, name, who, message, action):
        return await self._see(name, await self._press(who, message, action))

    async def _command(self, command, **options):
        name = " ".join([f"/{command}", *options])
        return await self._see(name, await self.wire.slash(HOST, command, **options))

    async def _lobby(self, name, guests, **options):
        board = await self.wire.slash(HOST, **options)
        await asyncio.gather(*(self._press(guest, board, "join") for guest in guests))
        return await self._see(f"{name} lobby", board)

    async def _finish(self, board, people):
        await until(lambda: is_running(board), poll=0.25)
        await asyncio.gather(
            *(self.wire.solve(who, board, lambda n=n: 0.3 + 0.05 * n) for n, who in enumerate(people))
        )

    async def _stop(self, name, board):
        await self._show(f"{name} stop?", HOST, board, "stop")
        await asyncio.sleep(DOUBLE_TAP_S)
        await self._show(f"{name} stopped", HOST, board, "stop")

    async def _race(self, replays):
        board = await self._lobby("race", GUESTS, difficulty="hard")
        await self._show("refusal", GUESTS[0], board, "start")
        await self._show("countdown", HOST, board, "start")
        await until(lambda: is_running(board))
        await self._show("own board", HOST, board, "board")
        await self._show("leave?", GUESTS[0], board, "leave")
        await self._finish(board, EIGHT)
        await until(lambda: control(board, "replay"), poll=0.25)
        await self._see("result", board)
        details = await self._show("details", HOST, board, "details")
        if replays:
            await self._show("replay", HOST, board, "replay")
            await self._show("why", HOST, details, "why")
        await self._challenge(details)
        board = await self._press(HOST, board, "rematch")
        await asyncio.gather(*(self._press(guest, board, "join") for guest in GUESTS[1:]))
        await self._show("handicap menu", HOST, await self._show("menu", HOST, board, "more"), "handicap")
        await self._see("handicap lobby", board)
        await self._show("handicap countdown", GUESTS[0], board, "join")  # with everyone back, it starts
        await until(lambda: is_running(board))
        await self._stop("handicap", board)

    async def _challenge(self, details):
        card = await self._show("challenge", HOST, details, "set")
        run = await self._show("challenge countdown", GUESTS[0], card, "play")
        await until(lambda: is_running(run))
        await self._show("challenge leave?", GUESTS[0], run, "leave")
        await self._finish(run, GUESTS[:1])
        await self._see("challenge result", run)
        await self._show("challenge remove?", HOST, card, "remove")

    async def _hunt(self, replays):
        board = await self._lobby("hunt", GUESTS, mode="hunt")
        await self._show("hunt rules", HOST, board, "more")
        await self._show("hunt countdown", HOST, board, "start")
        await until(lambda: turn_of(board.body))
        await self._show("hunt own board", GUESTS[0], board, "board")
        for way in "left", "up", "down", "right":  # so that some hit a wall
            await asyncio.gather(*(self._press(guest, board, way) for guest in GUESTS))
        await self._see("hunt", board)
        await hunt_to_the_end(self.wire, HOST, board, FOX)
        await until(lambda: control(board, "replay"), poll=0.25)
        await self._see("hunt result", board)
        details = await self._show("hunt details", HOST, board, "details")
        if replays:
            await self._show("hunt replay", HOST, board, "replay")
            await self._show("hunt why", HOST, details, "why")

    async def _series(self):
        board = await self._lobby("series", GUESTS, difficulty="hard", rounds=2)
        await self._press(HOST, board, "start")
        await self._finish(board, EIGHT)
        await until(lambda: not is_running(board), poll=0.25)
        await self._see("between rounds", board)
        await until(lambda: is_running(board), poll=0.25)
        await self._stop("series", board)

    async def _modes(self):
        for mode in "big maze", "ice", "cave":
            await asyncio.sleep(60)  # a person may open only so many races in a minute
            board = await self._lobby(mode, GUESTS, mode=mode)
            menu = await self._show(f"{mode} rules", HOST, board, "more")
            own = await self._show(f"{mode} own wait", HOST, menu, "board")
            await self._press(HOST, board, "start")
            await asyncio.sleep(5)
            await self._show(f"{mode} own board", HOST, own, "down")
            await self._see(f"{mode} race", board)
            await self._stop(mode, board)
        board = await self._lobby("rival", [], difficulty="rival")
        await self._press(HOST, board, "start")
        await self._finish(board, [HOST])
        await until(lambda: control(board, "replay"), poll=0.25)
        await self._see("rival result", board)

    async def _daily(self):
        board = await self._show("daily countdown", HOST, await self._command("daily"), "play")
        await until(lambda: is_running(board))
        await self._show("daily give up?", HOST, board, "leave")
        await self._finish(board, [HOST])
        await until(lambda: control(board, "share"))
        await self._see("daily result", board)
        await self._show("daily shared", HOST, board, "share")

    async def _cup(self):
        async def qualify(who):
            own = await self._show("cup run", who, board, "play")
            await self._finish(own, [who])
            await self._see("cup run result", own)

        board = await self._lobby("cup", GUESTS, command="cup", rounds=1, difficulty="hard")
        await self._show("cup cancel?", HOST, board, "cancel")
        await self._show("cup round", HOST, board, "start")
        await asyncio.gather(*map(qualify, EIGHT))
        await asyncio.sleep(4)
        await self._see("cup check-in", board)
        *finalists, absent = EIGHT
        for who in finalists:
            await self._press(who, board, "check-in")
        await until(lambda: is_running(board), poll=0.25)
        await self._see("cup final", board)
        await self._finish(board, finalists)
        await asyncio.sleep(2)
        await self._see("cup divisions", board)
        await self._show("division card", absent, board, "card")
        await qualify(absent)
        await asyncio.sleep(10)
        await self._see("cup champion", board)
        await self._show("cup card", HOST, board, "card")

    async def _pages(self):
        await self._command("leaderboard", difficulty="hard", mode="maze")
        await self._command("leaderboard", mode="ice")
        for board in "rating", "daily", "cups", "season":
            await self._see(f"{board} board", await self.wire.slash(HOST, "leaderboard", board=board))
        await self._command("stats")
        await self._command("help")
        privacy = await self._command("privacy")
        await self._show("export", HOST, privacy, "export")
        await self._show("delete?", HOST, privacy, "delete")

    async def _moderation(self):
        await self._command("race-admin void")
        await self._command("race-admin restore")
        await self._command("race-admin hide", member=GUESTS[0])
        await self._command("race-admin ban", member=GUESTS[1])
        await self._command("race-admin schedule")
        await self._command("race-admin reset")
        await self._command("race-admin setup")
        await furnish(self.wire)
        options = {"channel": self.wire.channels[0], "champion_role": CHAMPION, "difficulty": "rival"}
        setup = await self._see("setup in use", await set_up(self.wire, **options))
        await self._show("morning post", MOD, setup, "preview")
        schedule = await self._see("schedule", await schedule_at(self.wire, day="Wednesday"))
        await self._show("schedule open", MOD, schedule, "now")
        await until(lambda: lobbies(self.wire))
        lobby = await self._see("scheduled lobby", lobbies(self.wire)[-1])
        for who in HOST, MOD:
            await self._show("scheduled card", who, lobby, "join")
        await self._press(MOD, lobby, "start")
        await self._see("call", calls(self.wire)[-1])
        await furnish(self.wire, Permissions.none())
        await self._see("setup paused", await set_up(self.wire))
        status = await self._command("race-admin status")
        await until(lambda: "```" in screen.text(status.body), poll=0.5)
        await self._see("status", status)
