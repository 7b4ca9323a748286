"""The memory of all of the bot's processes, as PSS, which Linux alone reports.

It is read at the start, after one replay and one cave (target 140 MB), and after a minute's idling (95 MB).
The offline Discord has a process of its own. Name other clones to measure those.

PSS splits a shared library between the processes that use it, so any other Python process lowers it, and this
one does too. RSS counts every page in every process, and so is an upper bound.
"""

import argparse
import asyncio
import os
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import psutil

from bot.demo.offline.world import BOT_TOKEN
from bot.tasks import now
from tests.support import screen
from tests.support.wire import ANN, offline_discord, until

ROOT = Path(__file__).parents[1]
IDLE_S = 60
TARGETS_MB = {"after a replay and a cave": 140, "after a minute's idling": 95}
ENTRY_POINT = """
from bot.cli import main

if __name__ == "__main__":
    import discord.gateway, discord.http, yarl

    discord.http.Route.BASE = "http://127.0.0.1:{port}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL("ws://127.0.0.1:{port}/gateway")
    main()
"""
"""The script that pip writes for `treasure-race`, pointed at the offline Discord without importing it."""


def memory_mb(pid):
    """The PSS and RSS of each process."""
    found = []
    for process in psutil.Process(pid), *psutil.Process(pid).children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            memory = process.memory_full_info()
            found.append((memory.pss / 1e6, memory.rss / 1e6))
    return found


def report(moment, pid):
    pss, rss = zip(*memory_mb(pid), strict=True)
    parts, target = " + ".join(f"{one:.0f}" for one in pss), TARGETS_MB.get(moment)
    verdict = f"; the target of {target} is {'met' if sum(pss) <= target else 'MISSED'}" if target else ""
    print(f"  {moment}: {sum(pss):.0f} MB ({parts}), RSS {sum(rss):.0f} MB{verdict}", flush=True)


async def watch(pid, totals):
    while True:
        totals.append(sum(pss for pss, _ in memory_mb(pid)))
        await asyncio.sleep(0.1)


async def maze(wire):
    board = await wire.start_race(ANN)
    await wire.solve(ANN, board)
    await wire.until_saved(board)
    return board


async def cave(wire, stop_at="🥇"):
    """Ann watches until the agent has finished, which makes for a replay of full length."""
    board = await wire.slash(ANN, mode="cave", difficulty="hard")
    await wire.press(ANN, board, "Start")
    await until(lambda: stop_at in screen.text(board.body))
    await wire.confirm(ANN, board, "Stop")
    await wire.until_saved(board, within=10)
    return board


RACES = {"maze": maze, "cave": cave}


async def play(wire, pid, replayed):
    await wire.discord.until_connected()
    await asyncio.sleep(3)
    report("after the start", pid)
    totals = []
    watching = asyncio.create_task(watch(pid, totals))
    replay = (await wire.press(ANN, await RACES[replayed](wire), "Replay")).message
    await until(lambda: replay.files)
    asked_at = now()
    board = await cave(wire, stop_at="Ends")
    counting_at = next(one.at for one in wire.frames[board] if "Get ready" in screen.text(one.body))
    report("after a replay and a cave", pid)
    watching.cancel()
    print(f"  the peak until then: {max(totals):.0f} MB")
    print(f"  from /race to the cave's countdown: {counting_at - asked_at:.2f} s")
    await asyncio.sleep(IDLE_S)
    report("after a minute's idling", pid)


async def measure(clone, replayed):
    print(f"{clone}, replaying a {replayed}", flush=True)
    async with offline_discord() as wire:
        with tempfile.TemporaryDirectory() as folder:
            script = Path(folder, "treasure-race")
            script.write_text(ENTRY_POINT.format(port=wire.discord.port))
            environment = {"PYTHONPATH": str(clone), "DISCORD_TOKEN": BOT_TOKEN, "LOG_LEVEL": "warning"}
            bot = await asyncio.create_subprocess_exec(
                sys.executable, script, "run", cwd=folder, env={"PATH": os.defpath, **environment}
            )
            try:
                await play(wire, bot.pid, replayed)
            finally:
                bot.terminate()
                await bot.wait()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", nargs="*", type=Path, default=[ROOT], help="default: this one")
    parser.add_argument("--replay", choices=RACES, default="maze", help="the race to replay")
    options = parser.parse_args()
    for clone in options.clones:
        asyncio.run(measure(clone.resolve(), options.replay))


if __name__ == "__main__":
    main()
