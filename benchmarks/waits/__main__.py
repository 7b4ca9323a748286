"""How long people wait for every command and button, through the real process and with no network delay.

On each database and at each size of `history.py`, a new process is started, and simulated people use all that
it has registered, five to ten times each. The run fails if a command or a route of buttons is left out. They
play side by side, but only one interaction is in flight at a time. Results are posted to a receiver on
loopback meanwhile. Courses and people are drawn by lot in each run, so nothing is tuned to them.

The targets: an answer within 100 ms, whose median is at most twice that on a tenth of the data; a picture
within 1 s from a cold worker; and of thirty caves started at once, the last at most 1 s late.

BOT_PYTHON names the interpreter of another version, which is measured on whatever it has.
"""

import argparse
import asyncio
import json
import subprocess
import sys
from contextlib import asynccontextmanager
from pathlib import Path
from random import Random

from benchmarks.bot_process import started_bot
from benchmarks.waits import heavy, host
from benchmarks.waits.coverage import check_all_were_timed
from benchmarks.waits.databases import copy_of_history, databases_in
from benchmarks.waits.people import WORLD
from benchmarks.waits.report import print_table
from benchmarks.waits.stopwatch import Stopwatch
from benchmarks.waits.visit import use_everything
from bot.demo.offline.conditions import Conditions
from tests.support.programs import BOT_PYTHON
from tests.support.receiver import loopback_receiver
from tests.support.wire import offline_discord

DATABASES = {"sqlite": "SQLite", "postgres": "PostgreSQL"}
PICTURES_OF_A_MODE = 3


def migrations_of_the_bot():
    """Ask the version under measurement for its migrations."""
    code = "import json, bot.storage.schema as schema; print(json.dumps(schema.bundled_migrations()))"
    return json.loads(subprocess.check_output([BOT_PYTHON, "-P", "-c", code]))


@asynccontextmanager
async def timed_bot(url):
    """Give a stopwatch on a new bot, its process, and the settings that it has."""
    async with offline_discord(Conditions(), **WORLD) as wire, loopback_receiver() as receiver:
        await receiver.start()
        settings = {name.upper(): value for name, value in receiver.settings.items()}
        async with started_bot(wire, url, **settings) as bot:
            yield Stopwatch(wire), bot, settings


async def time_heavy_work(databases, rng):
    url = await copy_of_history(databases, 0, migrations_of_the_bot())
    async with timed_bot(url) as (watch, bot, _settings):
        await host.without_a_database(watch, rng)
        await heavy.pictures(watch, bot, url, rng, PICTURES_OF_A_MODE)
        await heavy.caves_at_once(watch, bot)
    return watch


async def time_everything_else(databases, results, rng, with_host):
    url = await copy_of_history(databases, results, migrations_of_the_bot())
    async with timed_bot(url) as (watch, _bot, settings):
        await use_everything(watch, url, rng)
        if sys.executable == BOT_PYTHON:
            check_all_were_timed(watch.wire.discord.world.commands, watch.used | set(heavy.ROUTES))
        if with_host:
            await host.on_the_database(watch, url, **settings)
    return watch


def parse_options():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parts = ["heavy", *DATABASES]
    parser.add_argument("--only", nargs="+", choices=parts, default=parts, help="heavy: pictures and caves")
    parser.add_argument("--results", nargs="+", type=int, default=[0, 100_000, 1_000_000], metavar="N")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="reuse the day's databases from here")
    parser.add_argument("--no-backup", action="store_true", help="leave out the doctor and the backup")
    parser.add_argument("--seed", type=int, help="for the choice of people, and of the races that are drawn")
    return parser.parse_args()


def main():
    options = parse_options()
    rng = Random(options.seed)
    if "heavy" in options.only:
        with databases_in(None, is_postgres=False) as databases:
            watch = asyncio.run(time_heavy_work(databases, rng))
        print_table("From a cold start", {"Time": watch.seconds})
        for name, sizes in watch.sizes.items():
            print(f"{name}: at most {max(sizes) // 1000:,} KB")
    for key in [one for one in DATABASES if one in options.only]:
        columns = {}
        with databases_in(options.keep, is_postgres=key == "postgres") as databases:
            for results in options.results:
                watch = asyncio.run(time_everything_else(databases, results, rng, not options.no_backup))
                columns[f"{results:,} results"] = watch.seconds
        print_table(DATABASES[key], columns)


if __name__ == "__main__":
    main()
