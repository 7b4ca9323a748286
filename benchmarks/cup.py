"""A full cup against the bot as a real process, measured from what its simulated entrants are shown.

200 entrants join over 10 s, and play two rounds, the final and the divisions in a maze, on SQLite. Nine in
ten press Play within ten seconds of seeing it, and they tap every 0.6 to 1.3 s. The network and click to
frame are as in `load`; for Play, the frame is the course. The `limited` case adds a hidden limit of 30 edits
a minute. At the end each person's qualifying rank is compared with a recomputation from the stored runs.

The targets are every tap answered, click to frame within 400 ms at p95, 150 MB and equal standings.
"""

import argparse
import asyncio
import gc
import re
import sqlite3
import tempfile
import time
from collections import defaultdict
from contextlib import closing

import psutil
import uvloop

from benchmarks.figures import percentile
from benchmarks.load import NEVER_S, wait_for_frame, watch_peaks
from bot.demo.crowd import Crowd
from bot.demo.entrants import SimulatedEntrant, simulated_person
from bot.demo.offline.conditions import Conditions, Limit
from bot.demo.route_finders import through_maze
from bot.views.buttons import ARROWS
from game.cup import MAX_ENTRANTS
from tests.support import screen
from tests.support.cups import private_answer, shows
from tests.support.wire import INTERNET, offline_discord, until

CASES = {"plain": None, "limited": Limit(30, 60)}
JOIN_OVER_S = 10
CARDS_PER_S = 10
TARGET_MS, TARGET_MB = 400, 150


async def play_cup(wire, people, rounds):
    """Returns each person's rank and points, as My rank shows them once the cup is won."""
    crowd, host = Crowd(wire.discord), simulated_person(people)
    board = await wire.slash(host, "cup", rounds=rounds)
    await shows(board, "Entered")
    crowd.add(people - 1, JOIN_OVER_S / people)
    hosting = asyncio.create_task(SimulatedEntrant(wire.discord, host, lambda: board, through_maze).play(0))
    await shows(board, f"Entered · {people} of")
    await wire.press(host, board, "Start")
    try:
        await shows(board, "wins the cup", within=60 * (rounds + 1))
        await until(lambda: not screen.button(board.body, "play"), within=120)  # for the divisions
    except TimeoutError:
        refused = wire.counts["status 429"]
        raise SystemExit(f"No champion; {refused} edits refused.\n{screen.text(board.body)}") from None
    crowd.send_home()
    hosting.cancel()

    async def own_standing(number):
        await asyncio.sleep(number / CARDS_PER_S)
        person = simulated_person(number)
        card = await private_answer(wire, person, board, "My rank")
        await until(lambda: not card.thinking)
        found = re.search(r"#(\d+) of \d+\*\* · (\d+) point", screen.text(card.body))
        return person.id, found and (int(found[1]), int(found[2]))

    return dict(await asyncio.gather(*map(own_standing, range(1, people + 1))))


def stored_runs(path):
    with closing(sqlite3.connect(path)) as database:
        query = """SELECT round, results.user_id, time_ms FROM cup_runs JOIN results USING (race_id)
            WHERE round <= (SELECT rounds FROM cups)"""
        return database.execute(query).fetchall()


def recompute(runs):
    """Each person's rank and points by the manual's rules, with none of the bot's code."""
    rounds = defaultdict(dict)
    for number, user_id, time_ms in runs:
        rounds[number][user_id] = time_ms and (time_ms + 5) // 10
    merits = defaultdict(lambda: [0, 0, 0, 0])  # points, wins, finishes and time, with higher better
    for times in rounds.values():
        for user_id, own in times.items():
            ahead = sum(other < own for other in times.values() if other and own)
            gains = (len(times) - ahead, ahead == 0, 1, -own) if own else (0, 0, 0, 0)
            merits[user_id] = [total + gain for total, gain in zip(merits[user_id], gains, strict=True)]
    return {
        user_id: (1 + sum(other > own for other in merits.values()), own[0])
        for user_id, own in merits.items()
    }


def waits_by_kind(wire):
    """From each tap reaching the bot to the frame that answers it leaving. For Play, that is the course."""
    courses = {}
    for message, frames in wire.frames.items():
        if message.private and (shown := [frame for frame in frames if screen.is_racing(frame.body)]):
            courses[message.origin] = shown[0].sent_at
    waits = {"Play": [], "move in a round": [], "move in the final": []}
    for tap in wire.discord.world.interactions.values():
        action = tap.label.rpartition(":")[2]
        if action == "play":
            waits["Play"].append(courses[tap] - tap.sent_at if tap in courses else NEVER_S)
        elif action in ARROWS:
            kind = "move in a round" if tap.source.private else "move in the final"
            waits[kind].append(wait_for_frame(wire, tap))
    return waits


async def measure(people, rounds, hidden_limit):
    """Prints the figures, and tells whether they meet every target."""
    async with offline_discord(Conditions(delay=INTERNET, hidden_limit=hidden_limit), channels=1) as wire:
        with tempfile.TemporaryDirectory() as folder:
            async with wire.bot_process(f"sqlite:///{folder}/races.db", "run", LOG_LEVEL="error") as bot:
                await wire.discord.until_connected()
                await asyncio.sleep(3)
                process, peaks = psutil.Process(bot.pid), [0, 0, 0]
                start_up = sum(process.cpu_times()[:2])
                watching = asyncio.create_task(watch_peaks([process, psutil.Process()], peaks))
                shown = await play_cup(wire, people, rounds)
                watching.cancel()
                cpu_seconds = sum(process.cpu_times()[:2]) - start_up
            runs = stored_runs(f"{folder}/races.db")
    unanswered, agree = wire.counts["unanswered"], shown == recompute(runs)
    finished = sum(time_ms is not None for *_, time_ms in runs)
    print(f"  {len(wire.discord.world.interactions):,} taps, {unanswered} unanswered")
    print(f"  {finished} of {people * rounds} runs finished, {wire.counts['status 429']} edits refused")
    slowest_ms = 0
    for kind, waits in waits_by_kind(wire).items():
        p50, p95 = (1000 * percentile(waits, rank) for rank in (50, 95))
        slowest_ms = max(slowest_ms, p95)
        print(f"  click to frame, {kind}: p50 {p50:,.0f} ms, p95 {p95:,.0f} ms")
    print(f"  {peaks[2]:.0f} MB; CPU {cpu_seconds:.1f} s, peak {peaks[0]:.0f}% (stand-in {peaks[1]:.0f}%)")
    print(f"  standings {'equal' if agree else 'DIFFER FROM'} the recomputation")
    is_whole = agree and not unanswered and finished == people * rounds
    return is_whole and slowest_ms <= TARGET_MS and peaks[2] <= TARGET_MB


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", nargs="+", choices=CASES, default=list(CASES))
    parser.add_argument("--people", type=int, default=MAX_ENTRANTS)
    parser.add_argument("--rounds", type=int, default=2)
    options = parser.parse_args()
    for case in options.cases:
        gc.collect()
        gc.disable()  # every frame is kept, and collecting over them would stall the stand-in
        print(f"{case}, {options.people} people:", flush=True)
        start = time.monotonic()
        met = uvloop.run(measure(options.people, options.rounds, CASES[case]))
        verdict = "every target met" if met else "A TARGET MISSED"
        print(f"  {verdict}, in {time.monotonic() - start:.0f} s", flush=True)


if __name__ == "__main__":
    main()
