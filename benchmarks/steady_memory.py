"""The bot's memory over a busy month's races, with 160 open at once.

The targets: at most 128 MB at any moment, and flat, which is at most 4 MB more after the last race than
after the 2,000th. Memory is the RSS of the bot's process, read four times a second.

Each channel has one Hard race after another, between two simulated players whom the bot has not met.
Memory follows the races and not the time that they take, so the players tap as quickly as still counts.
A race that the bot refuses as too busy is asked for again; each line says how many were really open.

To measure another version, set BOT_PYTHON to the interpreter that it is installed in.
"""

import argparse
import asyncio
import gc
import itertools
import tempfile
from statistics import mean

import uvloop

from benchmarks.bot_process import rss_mb, started_bot
from bot.demo.offline.conditions import Buckets, Conditions
from bot.demo.offline.world import Person
from bot.tasks import now
from tests.support import screen
from tests.support.wire import INTERNET, offline_discord, quickly, until

TARGET_MB = 128
FLAT_FROM_RACES = 2000
FLAT_WITHIN_MB = 4
OPEN_OVER_S = 10
RETRY_AFTER_S = 2
FORGET_AFTER_S = 60
"""The offline Discord would otherwise keep every frame, in gigabytes."""


class Month:
    """Keeps every channel racing, and counts."""

    def __init__(self, wire):
        self.wire = wire
        self.open = 0
        self.saved = 0
        self.refused = 0
        self.lost = 0
        self._ids = itertools.count(10**17)

    async def keep_racing(self, channel):
        await asyncio.sleep(OPEN_OVER_S * channel / len(self.wire.channels))
        while True:
            host = self._newcomer()
            board = await self.wire.slash(host, channel=channel, difficulty="hard")
            if board is None or board.private:
                self.refused += 1
                await asyncio.sleep(RETRY_AFTER_S)
                continue
            self.open += 1
            try:
                await self._race(board, host, self._newcomer())
                self.saved += 1
            except TimeoutError:
                self.lost += 1
            self.open -= 1

    def _newcomer(self):
        number = next(self._ids)
        return Person(number, f"Racer {number % 10**6}")

    async def _race(self, board, host, guest):
        wire = self.wire
        await wire.press(guest, board, "Join")
        await wire.press(host, board, "Start")
        await until(lambda: screen.is_racing(board.body), within=30, poll=0.2)
        await asyncio.gather(wire.solve(host, board, quickly), wire.solve(guest, board, quickly))
        await wire.until_saved(board, within=20)


def forget_the_past(wire):
    world = wire.discord.world
    long_ago = now() - FORGET_AFTER_S
    for token, interaction in list(world.interactions.items()):
        if interaction.sent_at < long_ago:
            del world.interactions[token]
    for message, frames in list(wire.frames.items()):
        if not frames or frames[-1].at < long_ago:
            del wire.frames[message]
            world.messages.pop(message.id, None)
            message.origin.message = None  # they point at each other, and the collector is off
    wire.discord.network.buckets = Buckets()


async def watch(month, process, races, step):
    """Print a line for each `step` races. Give the highest reading up to each line, by its count of races."""
    started_at = now()
    peaks = {}
    for mark in [*range(step, races, step), races]:
        readings = []
        open_counts = []
        while month.saved < mark or not readings:
            await asyncio.sleep(0.25)
            readings.append(rss_mb(process))
            open_counts.append(month.open)
        peaks[mark] = max(readings)
        forget_the_past(month.wire)
        print(
            f"{mark:6} races: {peaks[mark]:5.1f} MB, {mean(open_counts):3.0f} at once, "
            f"{month.refused} refused, {month.lost} lost, {now() - started_at:.0f} s",
            flush=True,
        )
    return peaks


async def measure(races, at_once, step):
    conditions = Conditions(delay=INTERNET, checks_forms=False)
    async with offline_discord(conditions, channels=at_once, per_server=10) as wire:
        with tempfile.TemporaryDirectory() as folder:
            async with started_bot(wire, f"sqlite:///{folder}/races.db") as process:
                print(f"     0 races: {rss_mb(process):5.1f} MB", flush=True)
                month = Month(wire)
                async with asyncio.TaskGroup() as group:
                    channels = [group.create_task(month.keep_racing(n)) for n in range(at_once)]
                    peaks = await watch(month, process, races, step)
                    for channel in channels:
                        channel.cancel()
    return peaks


def verdict(is_met):
    return "met" if is_met else "MISSED"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--races", type=int, default=20_000)
    parser.add_argument("--at-once", type=int, default=160)
    parser.add_argument("--step", type=int, default=500, help="races for each line")
    options = parser.parse_args()
    gc.disable()  # a pass would stall the offline Discord
    peaks = uvloop.run(measure(options.races, options.at_once, options.step))
    peak = max(peaks.values())
    print(f"The peak: {peak:.0f} MB; the target of {TARGET_MB} is {verdict(peak <= TARGET_MB)}")
    if options.races > FLAT_FROM_RACES and FLAT_FROM_RACES in peaks:
        growth = peaks[options.races] - peaks[FLAT_FROM_RACES]
        print(f"Since race {FLAT_FROM_RACES}: {growth:+.1f} MB; flat is {verdict(growth <= FLAT_WITHIN_MB)}")


if __name__ == "__main__":
    main()
