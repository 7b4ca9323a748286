"""Every command and button at random, with faults and restarts, on the wire and in virtual time."""

import argparse
import asyncio
import gc
import logging
import math
import tempfile
import time
from contextlib import ExitStack
from functools import partial

import psutil

from bot.tasks import now
from tests.support.postgres import running_postgres
from tests.support.soak.findings import Check
from tests.support.soak.soak import every_kind_of_place, soaking
from tests.support.virtual_time import VirtualTimeLoop

RACES_AN_EVENING = 100
FAILURES_SHOWN = 3


async def run(database_url, options):
    ends_at = time.monotonic() + 60 * options.minutes

    def has_reached(races):
        return soak.races >= min(races, options.races) or time.monotonic() >= ends_at

    channels = every_kind_of_place(options.servers)
    async with soaking(database_url, options.seed, channels, options.trouble_every) as soak:
        while not has_reached(options.races):
            await soak.evening(partial(has_reached, soak.races + RACES_AN_EVENING))
            gc.collect()
            memory = psutil.Process().memory_info().rss / 2**20
            print(
                f"{soak.races:,} races: {memory:.1f} MB, {soak.troubles.process.running().total()} tasks, "
                f"{len(gc.get_objects()):,} objects, {time.process_time():.0f} s of CPU",
                flush=True,
            )
            if soak.findings.failed:
                break
            await soak.night()
    report(soak)
    return bool(soak.findings.failed)


def report(soak):
    findings = soak.findings
    print(f"{now() / 86_400:.1f} days passed, with these troubles: {dict(soak.troubles.caused)}")
    print(f"Tried: {dict(soak.crowd.tried.most_common())}")
    print(f"Never reached: {', '.join(soak.never_reached()) or 'nothing'}")
    for check in Check:
        failures = findings.failed.get(check, [])
        print(
            f"{findings.passed[check]:,} {check}; {findings.excused[check]} excused, {len(failures)} failed"
        )
        for failure in failures[:FAILURES_SHOWN]:
            print(failure)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--races", type=int, default=100_000)
    parser.add_argument("--minutes", type=float, default=math.inf, help="stop early, after this long")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--servers", type=int, default=4)
    parser.add_argument("--trouble-every", type=float, default=8, metavar="SECONDS")
    parser.add_argument("--postgres", action="store_true")
    options = parser.parse_args()
    logging.getLogger("bot").setLevel(logging.INFO)
    with ExitStack() as stack:
        if options.postgres:
            database_url = stack.enter_context(running_postgres()).new_database()
        else:
            database_url = f"sqlite:///{stack.enter_context(tempfile.TemporaryDirectory())}/races.db"
        runner = stack.enter_context(asyncio.Runner(loop_factory=VirtualTimeLoop))
        raise SystemExit(runner.run(run(database_url, options)))


if __name__ == "__main__":
    main()
