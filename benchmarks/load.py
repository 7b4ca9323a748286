"""Many Hard races at once against the offline Discord, measured from what simulated players are shown.

Races open over 5 s, each with two players who tap about every 0.85 s. The network adds 30 to 90 ms each way.
Agent lag runs from when a move was due, counted from the first maze frame, to the first frame that shows it.
Click to frame runs from a tap reaching the bot to the next frame leaving it, which may answer an earlier tap.

The baseline is `usual_bot`. It shows a tap sooner because it does not wait for an edit in flight, which is
also why its frames go backward. A hidden limit can only be learnt from a 429.

The ramp adds 50 races at a time until lag p95 passes 250 ms. The flood offers 1,000 races within 5 s; the
number admitted varies widely, as a lobby costs little and the loop's delay only hints at the load to come.

The targets: at 200 races, lag within 400 ms and 20 times below the baseline, in 120 MB; with failing edits,
lag within 800 ms; click to frame within 400 ms; and in a flood, every admitted race ends.
"""

import argparse
import asyncio
import gc
import random
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass

import psutil
import uvloop

from benchmarks.figures import percentile
from bot.demo.offline.conditions import Conditions, Limit
from bot.demo.offline.rest import ACKNOWLEDGE, UPDATE
from bot.demo.offline.world import Person
from game.difficulty import DIFFICULTY_SETTINGS
from tests.support.wire import INTERNET, count_backward, offline_discord, stage, steps_by_token, until

BOTS = {"Treasure Race": "bot.demo.offline.redirect", "baseline": "benchmarks.usual_bot"}
HARD = DIFFICULTY_SETTINGS["hard"]
TAP_GAP_S, OPEN_OVER_S, RAMP_LIMIT_MS = 0.85, 5, 250
NEVER_S = 999
CASES = {
    "busy": (200, {}),
    "errors": (20, {"error_rate": 0.05}),
    "limited": (20, {"hidden_limit": Limit(30, 60)}),
}


@dataclass
class Figures:
    races: int
    admitted: int
    ended: int
    lag_p95_ms: int
    click_to_frame_p95_ms: int
    handling_p95_ms: int
    backward: int
    refused_429: int
    unanswered: int
    memory_mb: int
    cpu_ms_per_race: int
    requests_per_race: int
    bot_peak_cpu: str
    stand_in_peak_cpu: str


async def play(wire, channel, delay):
    rng = random.Random(channel)
    players = [Person(1 + 2 * channel + n, f"Racer {n}") for n in range(2)]

    async def run(player):
        await asyncio.sleep(2 * TAP_GAP_S * rng.uniform(0.7, 1.3))  # reading the maze
        await wire.solve(player, board, lambda: TAP_GAP_S * rng.uniform(0.7, 1.3))

    await asyncio.sleep(delay)
    with suppress(TimeoutError):
        board = await wire.start_race(*players, channel=channel, within=30)
        await asyncio.gather(*map(run, players))
        await wire.until_saved(board, within=20)


def agent_lags(frames):
    """From when each move was due, counted from the first maze frame, to the first frame with it or later."""
    started = [frame for frame in frames if stage(frame.body) >= 2]
    shown = [(frame.at, steps_by_token(frame.body).get("🤖")) for frame in started]
    last = max((steps or 0 for _, steps in shown), default=0)
    for move in range(1, last + 1):
        due = shown[0][0] + (HARD.start_delay_ms + HARD.move_delay_ms * (move - 1)) / 1000
        yield next(at for at, steps in shown if (steps or 0) >= move) - due


def wait_for_frame(wire, tap):
    """From a tap reaching the bot to the next frame leaving it.

    The loop's clock counts whole milliseconds, so a quick answer bears the same time as its tap.
    """
    waits = (frame.sent_at - tap.sent_at for frame in wire.frames[tap.source])
    return min((wait for wait in waits if wait >= 0), default=NEVER_S)


async def watch_peaks(processes, peaks):
    while True:
        await asyncio.sleep(2)
        readings = [*(process.cpu_percent() for process in processes), processes[0].memory_info().rss / 2**20]
        peaks[:] = map(max, peaks, readings)


async def measure(module, races, conditions):
    async with offline_discord(
        Conditions(delay=INTERNET, checks_forms=False, **conditions), channels=races, per_server=10
    ) as wire:
        with tempfile.TemporaryDirectory() as folder:
            async with wire.bot_process(
                f"sqlite:///{folder}/races.db", "run", module=module, LOG_LEVEL="error"
            ) as bot:
                await until(lambda: wire.discord.gateway.shards)
                await asyncio.sleep(3)
                peaks, start_up = [0, 0, 0], sum(psutil.Process(bot.pid).cpu_times()[:2])
                watching = asyncio.create_task(
                    watch_peaks([psutil.Process(bot.pid), psutil.Process()], peaks)
                )
                await asyncio.gather(*(play(wire, n, OPEN_OVER_S * n / races) for n in range(races)))
                await asyncio.sleep(2)  # a late frame must not bring a race back
                watching.cancel()
                cpu_seconds = sum(psutil.Process(bot.pid).cpu_times()[:2]) - start_up
    taps = [
        tap for tap in wire.discord.world.interactions.values() if tap.answer_type in (ACKNOWLEDGE, UPDATE)
    ]
    return Figures(
        races=races,
        admitted=sum(not board.private for board in wire.frames),
        ended=sum(stage(board.body) == 4 for board in wire.frames),
        lag_p95_ms=round(1000 * percentile([lag for f in wire.frames.values() for lag in agent_lags(f)], 95)),
        click_to_frame_p95_ms=round(1000 * percentile([wait_for_frame(wire, tap) for tap in taps], 95)),
        handling_p95_ms=round(1000 * percentile([tap.handled_in for tap in taps], 95)),
        backward=sum(map(count_backward, wire.frames.values())),
        refused_429=wire.counts["status 429"],
        unanswered=wire.counts["unanswered"],
        memory_mb=round(peaks[2]),
        cpu_ms_per_race=round(1000 * cpu_seconds / races),
        requests_per_race=round((wire.counts["answer"] + wire.counts["edit"]) / races),
        bot_peak_cpu=f"{peaks[0]:.0f}%",
        stand_in_peak_cpu=f"{peaks[1]:.0f}%",
    )


def report(case, bot, races, conditions):
    gc.collect()
    gc.disable()  # every frame is kept, and collecting over them would stall the stand-in
    start = time.monotonic()
    figures = uvloop.run(measure(BOTS[bot], races, conditions))
    print(f"{case}, {bot} ({time.monotonic() - start:.0f} s): {vars(figures)}", flush=True)
    return figures


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--cases", nargs="+", choices=[*CASES, "flood", "ramp"], default=[*CASES, "flood", "ramp"]
    )
    parser.add_argument("--ramp-from", type=int, default=100, help="races in the ramp's first step of 50")
    options = parser.parse_args()
    for case in options.cases:
        if case in CASES:
            for bot in BOTS:
                report(case, bot, *CASES[case])
            continue
        if case == "flood":
            report(case, "Treasure Race", 1000, {})
            continue
        for races in range(options.ramp_from, 1001, 50):
            figures = report(case, "Treasure Race", races, {})
            if figures.lag_p95_ms > RAMP_LIMIT_MS or figures.admitted < races:
                break


if __name__ == "__main__":
    main()
