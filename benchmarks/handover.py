"""Redeploys the bot again and again in mid-race, and then kills it, as real processes on each database.

Each redeploy starts a new process while two simulated players race, waits until it is healthy, and sends
the old one SIGTERM. The players tap throughout. It fails if a finish is lost, a board says "interrupted",
two processes hold the shard at once, or a restart after a kill takes longer than its limit.
"""

import argparse
import asyncio
import sys
from contextlib import ExitStack, chdir
from statistics import median
from tempfile import TemporaryDirectory

from bot.demo.offline.conditions import Conditions
from tests.support.handover import Platform
from tests.support.postgres import running_postgres
from tests.support.wire import ANN, BOB, INTERNET, offline_discord

BACK_WITHIN_S = {"sqlite": 5, "postgres": 30, "pooler": 30}


def new_database(kind, cleanup):
    if kind == "sqlite":
        return "sqlite:///races.db"
    postgres = cleanup.enter_context(running_postgres())
    url = postgres.new_database()
    return cleanup.enter_context(postgres.pooler(url)) if kind == "pooler" else url


async def measure(kind, url, count):
    """Prints the figures, and tells whether they meet the limits."""
    async with offline_discord(Conditions(delay=INTERNET)) as offline, Platform(offline, url) as platform:
        await platform.deploy_first()
        handovers = [await platform.redeploy_in_mid_race(ANN, BOB) for _ in range(count)]
        after_kill_s = await platform.kill_and_restart(ANN)
    lost = sum(one.lost for one in handovers)
    interrupted = sum(one.false_interruptions for one in handovers)
    overlaps = offline.discord.gateway.overlaps
    unanswered = offline.counts["unanswered"]
    gaps = [one.offline_s for one in handovers]
    print(
        f"{kind}: {count} handovers, {lost} of {sum(one.finishes for one in handovers)} finishes lost, "
        f'{interrupted} false "interrupted", {overlaps} overlaps, {unanswered} unanswered; '
        f"next answer after {median(gaps):.1f} s (worst {max(gaps):.1f} s), after a kill {after_kill_s:.1f} s"
    )
    return not (lost or interrupted or overlaps or unanswered) and after_kill_s <= BACK_WITHIN_S[kind]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--handovers", type=int, default=50)
    parser.add_argument("--database", choices=BACK_WITHIN_S, action="append", help="default: each")
    options = parser.parse_args()
    passed = []
    for kind in options.database or BACK_WITHIN_S:
        with TemporaryDirectory() as folder, chdir(folder), ExitStack() as cleanup:
            passed.append(asyncio.run(measure(kind, new_database(kind, cleanup), options.handovers)))
    sys.exit(0 if all(passed) else 1)


if __name__ == "__main__":
    main()
