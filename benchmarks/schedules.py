"""Whether scheduled cups happen exactly once, and what a rush of them costs a race.

The year runs in virtual time, with Discord's clock moved on 20 minutes at a time and the bot killed about
every five days. Two simulated people join each lobby. The starts are compared with a calendar that uses none
of the bot's code. The rush runs in real time: a thousand cups of two people, all due at the same moment.
"""

import argparse
import asyncio
import re
import tempfile
from collections import Counter
from datetime import UTC, datetime, timedelta
from random import Random
from zoneinfo import ZoneInfo

from benchmarks.figures import milliseconds
from benchmarks.mornings import tap_times
from bot.demo.offline.conditions import Conditions
from bot.demo.offline.world import Message, Posting
from bot.features.cup.screens.schedule import DAYS
from bot.models.cups import CupHeader
from bot.models.description import Entrant
from bot.models.locations import Location
from bot.storage.cups import join_cup, note_message, open_cup
from bot.storage.database import write
from bot.tasks import now, unix_now
from game.cup import Cup
from game.modes import RaceSettings
from tests.support import screen
from tests.support.league import calls, schedule_at
from tests.support.setups import MOD, POSTING
from tests.support.shortcuts import shortcuts, sqlite_without_threads
from tests.support.virtual_time import VirtualTimeLoop
from tests.support.wire import ANN, BOB, bot_on_the_wire, until

SCHEDULES = [
    ("Europe/Berlin", "Daily", "02:30"),
    ("America/New_York", "Sunday", "01:30"),
    ("America/Santiago", "Daily", "00:00"),
    ("Australia/Lord_Howe", "Sunday", "02:15"),
    ("Asia/Kathmandu", "Monday", "00:20"),
    ("Pacific/Kiritimati", "Friday", "20:00"),
    ("Pacific/Pago_Pago", "Saturday", "23:59"),
    ("Pacific/Chatham", "Sunday", "03:00"),
    ("Africa/Casablanca", "Daily", "20:00"),
    ("America/Sao_Paulo", "Wednesday", "21:00"),
    ("Europe/London", "Sunday", "01:00"),
    ("America/St_Johns", "Tuesday", "19:30"),
]
STEP_S, KILL_EVERY_S, SERVERS = 1200, 5 * 86_400, 1000


def calendar(first, last):
    for server, (zone, day, time) in enumerate(SCHEDULES):
        for days in range(-1, (last - first).days + 2):
            date = (first + timedelta(days)).date()
            start = datetime.fromisoformat(f"{date}T{time}").replace(tzinfo=ZoneInfo(zone))
            if (
                DAYS[day] in (None, date.weekday())
                and first.timestamp() < start.timestamp() < last.timestamp()
            ):
                yield server, int(start.timestamp())


async def hold_cups(database_url, first, days, kill_every_s=KILL_EVERY_S):
    """The cups that were due, those that had a lobby and those that were called, and the number of kills."""
    options = {"channels": len(SCHEDULES), "per_server": 1, "starts_at": first.timestamp()}
    async with bot_on_the_wire(database_url, Conditions(), **options) as wire:
        world, random, last = wire.discord.world, Random(1), first + timedelta(days)
        new, opened, called, kills = [], {}, Counter(), 0
        world.watchers.append(lambda one, _: new.append(one) if len(wire.frames[one]) == 1 else None)
        for server, (zone, day, time) in enumerate(SCHEDULES):
            await wire.discord.servers.grant_bot(wire.channels[server].guild_id, POSTING)
            await wire.slash(MOD, "race-admin setup", server, time_zone=zone)
            await schedule_at(wire, time, day, server)
        while world.time() < last.timestamp() + 2 * STEP_S:
            await asyncio.sleep(31)
            while new:
                if isinstance((message := new.pop(0)).origin, Posting):
                    button = screen.components(message.body)[0]["custom_id"]
                    if button.endswith("join"):
                        start = int(re.search(r"<t:(\d+)", screen.text(message.body))[1])
                        opened[button.split(":")[1]] = wire.channels.index(message.origin.channel), start
                        await asyncio.gather(*(wire.press(who, message, "Join") for who in (ANN, BOB)))
                    else:
                        called[opened[button.split(":")[1]]] += 1
            if random.random() < STEP_S / kill_every_s:
                await wire.crash()
                kills += 1
            world.clock_shift += STEP_S - 31
    lobbies, called = (
        Counter(one for one in cups if one[1] < last.timestamp())
        for cups in (opened.values(), called.elements())
    )
    return Counter(calendar(first, last)), lobbies, called, kills


async def rush(database_url, servers):
    async with bot_on_the_wire(database_url, channels=servers + 1, per_server=1) as wire:
        before, at = await tap_times(wire), int(unix_now())
        for channel in wire.channels[1:]:
            await wire.discord.servers.grant_bot(channel.guild_id, POSTING)
            header = CupHeader(
                wire.discord.world.new_id(), Location(channel.guild_id), channel.id, RaceSettings(), 1
            )
            first, second = (Entrant(10_000 * one + channel.id, f"Sim {one}") for one in (1, 2))
            await open_cup(wire.database, header, Cup(3, at + 1800, starts_at=at + 10**6), first)
            await join_cup(wire.database, header, second, header.id)
            lobby = Message(wire.discord.world.new_id(), Posting(channel), private=False)
            wire.discord.world.change(lobby, {"content": "lobby"}, {}, 0)
            await note_message(wire.database, header.id, lobby.id)
        await write(wire.database, "UPDATE cups SET starts_at = $1", at)
        wire.bot.context.jobs.wake()
        began, meanwhile = now(), [took for _ in range(3) for took in await tap_times(wire)]
        await until(lambda: len(calls(wire)) >= servers, within=servers, poll=2)
        print(
            f"{len(calls(wire))} cups called within {now() - began:.0f} s; 429s: {wire.counts['status 429']}"
        )
        for when, taps in ("before", before), ("meanwhile", meanwhile):
            print(f"Handling {len(taps)} taps {when}: {milliseconds(taps, 50, 95)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["year", "rush"])
    with tempfile.TemporaryDirectory() as folder:
        url = f"sqlite:///{folder}/races.db"
        if parser.parse_args().part == "rush":
            asyncio.run(rush(url, SERVERS))
            return
        with shortcuts(), sqlite_without_threads(), asyncio.Runner(loop_factory=VirtualTimeLoop) as runner:
            due, lobbies, called, kills = runner.run(
                hold_cups(url, datetime(2031, 1, 1, 6, 7, tzinfo=UTC), 365)
            )
    print(f"{due.total()} cups due in {len(SCHEDULES)} zones, with {kills} kills")
    for what, seen in ("Lobbies", lobbies), ("Calls", called):
        print(f"{what}: {(due - seen).total()} missed, {(seen - due).total()} doubled or at the wrong time")


if __name__ == "__main__":
    main()
