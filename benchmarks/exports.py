"""What exporting the data of members with 50,000 races each costs the bot, and a race beside it.

One member exports five times in a row, and then five members at once. The targets: memory (RSS, read every
10 ms) stays within 40 MB of what the idle bot had, and the race's taps are handled within 50 ms (p95).
Each file is checked for all of its member's results.

To measure another version, set BOT_PYTHON to the interpreter that it is installed in.
"""

import argparse
import asyncio
import gzip
import json
import random
import sqlite3
import tempfile
from contextlib import closing

import orjson

from benchmarks.bot_process import rss_mb, started_bot
from benchmarks.figures import percentile
from bot.demo.offline.world import Person
from tests.support.wire import offline_discord, quickly, until

TARGET_MB = 40
TARGET_MS = 50
MEMBERS = [Person(10**17 + number, f"Regular {number}") for number in range(5)]
SERVER = 1 << 22
FIRST_RACE = 10**18


def fill(path, races):
    """Every member is in every race, with a rating change and eleven timed taps."""
    rng = random.Random(1)
    race_ids = [FIRST_RACE + (number << 30) + rng.getrandbits(22) for number in range(races)]

    def taps():
        times = sorted(rng.sample(range(30_000), 11))
        return json.dumps([[time, rng.choice(["left", "up", "down", "right"])] for time in times])

    with closing(sqlite3.connect(path)) as database, database:
        database.executemany(
            f"""INSERT INTO races (id, guild_id, mode, difficulty, controls, seed, layout, started_at)
            VALUES (?, {SERVER}, 'maze', 'easy', 'run', 0, '', 1700000000)""",
            [(race_id,) for race_id in race_ids],
        )
        for seat, member in enumerate(MEMBERS, 1):
            database.executemany(
                f"""INSERT INTO results (race_id, time_ms, inputs, guild_id, seat, place, user_id, name,
                    mode, difficulty, started_at, steps, taps, beat_agent, left_early)
                VALUES (?, ?, ?, {SERVER}, {seat}, {seat}, {member.id}, 'Regular',
                    'maze', 'easy', 1700000000, 18, 11, 1, 0)""",
                [(race_id, rng.randrange(5000, 30_000), taps()) for race_id in race_ids],
            )
            database.executemany(
                f"""INSERT INTO rating_changes (race_id, turn, old_mu, old_sigma, mu, sigma, guild_id,
                    user_id, seat, started_at, finish, points, counted)
                VALUES (?, ?, ?, ?, ?, ?, {SERVER}, {member.id}, {seat}, 1700000000, {seat}, 1000, 1)""",
                [
                    (race_id, turn, *(rng.uniform(1, 40) for _ in range(4)))
                    for turn, race_id in enumerate(race_ids)
                ],
            )


async def export(wire, member):
    """Give the files, once the last has come."""
    tap = await wire.press(member, await wire.slash(member, "privacy"), "Export")

    def files():
        return {name: file for part in (tap.message, *tap.follow_ups) for name, file in part.files.items()}

    def is_whole():
        return any("-of-" not in name or f"-{len(files())}-of-{len(files())}." in name for name in files())

    await until(is_whole, within=300)
    await asyncio.sleep(0.5)
    return files()


async def in_a_row(wire):
    return [await export(wire, MEMBERS[0]) for _ in range(5)]


async def at_once(wire):
    return await asyncio.gather(*(export(wire, member) for member in MEMBERS))


def results_in(files):
    texts = [gzip.decompress(file) if name.endswith(".gz") else file for name, file in files.items()]
    return sum(len(orjson.loads(text)["results"]) for text in texts)


async def race(wire, number):
    """Give each tap's handling time, in seconds."""
    racer = Person(1 + number, "Racer")
    board = await wire.start_race(racer, channel=1)
    taps = await wire.solve(racer, board, quickly)
    await wire.until_saved(board)
    return [tap.handled_in for tap in taps if tap]


async def watch(process, readings):
    while True:
        readings.append(rss_mb(process))
        await asyncio.sleep(0.01)


async def report(wire, process, idle_mb, races, case):
    readings = []
    waits = []
    watching = asyncio.create_task(watch(process, readings))
    exporting = asyncio.create_task(case(wire))
    while not exporting.done():
        waits += await race(wire, len(waits))
    watching.cancel()
    assert [results_in(files) for files in exporting.result()] == [races] * 5
    above_mb = max(readings) - idle_mb
    wait_ms = 1000 * percentile(waits, 95)
    print(
        f"Five {case.__name__.replace('_', ' ')}: {above_mb:.0f} MB above idle; "
        f"{len(waits)} taps, p95 {wait_ms:.0f} ms, at worst {1000 * max(waits):.0f}; "
        f"the targets are {'met' if above_mb <= TARGET_MB and wait_ms <= TARGET_MS else 'MISSED'}",
        flush=True,
    )


async def measure(races):
    with tempfile.TemporaryDirectory() as folder:
        path = f"{folder}/races.db"
        async with offline_discord() as wire, started_bot(wire, f"sqlite:///{path}") as process:
            await asyncio.to_thread(fill, path, races)
            waits = await race(wire, 10_000)
            idle_mb = rss_mb(process)
            print(f"Idle: {idle_mb:.0f} MB; a tap takes at worst {1000 * max(waits):.0f} ms", flush=True)
            for case in in_a_row, at_once:
                await report(wire, process, idle_mb, races, case)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--races", type=int, default=50_000, help="for each member")
    asyncio.run(measure(parser.parse_args().races))


if __name__ == "__main__":
    main()
