"""Whether hunts against Hard delay maze races: the same races alone, and then among many hunts.

The bot is a process of its own on the offline Discord, and the races are those of `benchmarks.load`. Each
hunt has two simulated players who tap about every 0.85 s, so the agent thinks about once a second in each.
They pick any open arrow, as planning would slow the stand-in, which takes the measurements. The hunts open
first and outlast the races. For comparison, the races also run among as many other races.
"""

import argparse
import asyncio
import gc
import random
import tempfile
from contextlib import suppress

import uvloop

from benchmarks.bot_process import started_bot
from benchmarks.figures import percentile
from benchmarks.load import OPEN_OVER_S, TAP_GAP_S, agent_lags, play, wait_for_frame
from bot.demo.offline.conditions import Conditions
from bot.demo.offline.rest import ACKNOWLEDGE, UPDATE
from bot.demo.offline.world import Person
from tests.support import screen
from tests.support.hunts import FOX, FROG, arrows, start_hunt, turn_of
from tests.support.wire import INTERNET, offline_discord, stage


async def hunt(wire, channel, delay):
    rng = random.Random(channel)
    players = [Person(1 + 2 * channel + n, f"Hunter {n}") for n in range(2)]

    async def run(player):
        token = FOX if f"{FOX} {player.name}" in screen.text(board.body) else FROG
        while turn_of(board.body):
            await wire.press(player, board, rng.choice(arrows(board.body, token)))
            await asyncio.sleep(TAP_GAP_S * rng.uniform(0.7, 1.3))

    await asyncio.sleep(delay)
    with suppress(TimeoutError):  # a bot that is too busy refuses it, which shows in the games that ended
        board = await start_hunt(wire, *players, channel=channel, difficulty="hard", within=30)
        await asyncio.gather(*map(run, players))
        await wire.until_saved(board, within=20)


async def measure(races, company, others):
    """Play `races` maze races beside `others` games of `company`, and give the figures of the former."""
    conditions = Conditions(delay=INTERNET, checks_forms=False)
    async with offline_discord(conditions, channels=races + others, per_server=10) as wire:
        with tempfile.TemporaryDirectory() as folder:
            async with started_bot(wire, f"sqlite:///{folder}/races.db") as bot:
                start_up_s = sum(bot.cpu_times()[:2])
                await asyncio.gather(
                    *(company(wire, races + n, OPEN_OVER_S * n / others) for n in range(others)),
                    *(play(wire, n, OPEN_OVER_S * (0.5 + n / races)) for n in range(races)),
                )
                cpu_s = sum(bot.cpu_times()[:2]) - start_up_s
    measured = {channel.id for channel in wire.channels[:races]}
    boards = [board for board in wire.frames if board.origin.channel.id in measured]
    taps = [
        tap
        for tap in wire.discord.world.interactions.values()
        if tap.source in boards and tap.answer_type in (ACKNOWLEDGE, UPDATE)
    ]
    lags = [lag for board in boards for lag in agent_lags(wire.frames[board])]
    return {
        "games ended": f"{sum(stage(board.body) == 4 for board in wire.frames)} of {races + others}",
        "agent lag p95 ms": round(1000 * percentile(lags, 95)),
        "click to frame p95 ms": round(1000 * percentile([wait_for_frame(wire, tap) for tap in taps], 95)),
        "handling p95 ms": round(1000 * percentile([tap.handled_in for tap in taps], 95), 1),
        "bot CPU s": round(cpu_s, 1),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--races", type=int, default=20, help="the maze races that are measured")
    parser.add_argument("--hunts", type=int, default=100)
    options = parser.parse_args()
    cases = {
        "alone": (play, 0),
        f"among {options.hunts} hunts": (hunt, options.hunts),
        f"among {options.hunts} races": (play, options.hunts),
    }
    for name, (company, others) in cases.items():
        gc.collect()
        gc.disable()  # every frame is kept, and collecting over them would stall the stand-in
        figures = uvloop.run(measure(options.races, company, others))
        print(f"{options.races} races {name}: {figures}", flush=True)


if __name__ == "__main__":
    main()
