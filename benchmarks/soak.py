"""Memory and tasks over many races in a row, on the wire and in virtual time."""

import argparse
import asyncio
import gc
import tempfile

import psutil

from bot.demo.offline.conditions import Buckets, Conditions
from bot.demo.offline.world import Person
from tests.support.virtual_time import VirtualTimeLoop
from tests.support.wire import bot_on_the_wire, until_quiet

CHANNELS = 50


async def soak(races, folder):
    async with bot_on_the_wire(f"sqlite:///{folder}/races.db", Conditions(), channels=CHANNELS) as wire:
        for number in range(1, races + 1):
            player = Person(
                number, f"Racer {number}"
            )  # always a stranger, so that nothing kept per person can hide
            board = await wire.start_race(player, channel=number % CHANNELS)
            await wire.solve(player, board, lambda: 0.1)
            await wire.until_saved(board)
            # The stand-in shares the process, and would otherwise keep everything.
            for kept in wire.frames, wire.discord.world.messages:
                kept.clear()
            if number % 100 == 0:
                await until_quiet()
                wire.discord.world.interactions.clear()
                wire.discord.network.buckets = Buckets()
            if number % 1000 == 0:
                gc.collect()
                memory = psutil.Process().memory_info().rss / 2**20
                tasks, objects = len(asyncio.all_tasks()), len(gc.get_objects())
                print(f"{number:,} races: {memory:.1f} MB, {tasks} tasks, {objects:,} objects", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--races", type=int, default=10_000)
    with tempfile.TemporaryDirectory() as folder, asyncio.Runner(loop_factory=VirtualTimeLoop) as runner:
        runner.run(soak(parser.parse_args().races, folder))


if __name__ == "__main__":
    main()
