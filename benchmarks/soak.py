"""Every command and button at random, with faults and restarts, in virtual time.

Fifty simulated people play in five servers, a league of eleven, two clubs that hold one short cup after
another, a server that lacks the bot and three private chats. They type the commands that Discord lists and
press what their screens offer. They also delete their data, reset, ban, restore, schedule cups and give
`/challenge` good and faulty files. One in 17 taps with no pause, under the real 0.2 s rule, and one in 13
switches the text board on. Meanwhile the bot is killed, restarted and handed over to a new process, and the
gateway, the database and Discord's requests fail in turn. After each evening of 1,000 races everyone goes
home, what the bot stored is counted again, and the totals so far are printed. A failure is printed at once.

Modes: a mode with under 6% of the races is picked more often. Mazes, rinks and hunts are played from the
emoji on the screen. In a cave, and on a text board, people are told a winning route, or in a hunt pick
blindly, so the soak does not show that those screens are enough to play by. Every maze and hunt is new; a
stock of eight caves, and of eight rinks for each par, is used again and again, and a cave's enemies and its
agent do the same each time. A private run, such as a cup's round or a try at a challenge, counts as a race.

Languages: people and servers have each of the five, and a race is counted under that of its main message.
The phrases that people and checks go by are put back into English through the catalogues, so every check
judges every language, and none judges a translation.

The checks read what Discord received and the database's rows. Those of handovers also ask the bot which races
it runs, and the recount of ratings takes the order of rating from the bot's history. Each file in
`tests/support/soak/` says what its check allows for, which the report counts as excused. No stalled edit
lands after the bot has hung up, which is known to show an old frame. The bot is restarted on some evenings,
so its memory shows only a leak between those.
"""

import argparse
import asyncio
import gc
import itertools
import logging
import math
import multiprocessing
import signal
import tempfile
import time
import traceback
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial

import psutil

from bot.tasks import now
from tests.support.postgres import running_postgres
from tests.support.soak.attempts import DELETE
from tests.support.soak.findings import Check
from tests.support.soak.loop import SoakLoop
from tests.support.soak.soak import every_kind_of_place, soaking

RACES_AN_EVENING = 1000
interrupted = None
"""A flag that all the processes share."""


@dataclass
class Report:
    counts: dict = field(default_factory=lambda: defaultdict(Counter))
    failures: dict = field(default_factory=lambda: defaultdict(list))
    unreached: list = field(default_factory=list)


async def run(options, is_interrupted, database_url, seed):
    ends_at, share = time.monotonic() + 60 * options.minutes, math.ceil(options.races / options.jobs)

    def has_reached(races):
        return soak.races >= min(races, share) or time.monotonic() >= ends_at or is_interrupted()

    report, soak = Report(), None
    try:
        async with soaking(
            database_url, seed, every_kind_of_place(options.servers), options.trouble_every, options.processes
        ) as soak:
            soak.findings.on_failure = partial(show_failure, soak, seed, options.failures)
            for evening in itertools.count():
                has_restarts = evening % options.restarts_every == 0
                await soak.evening(partial(has_reached, soak.races + RACES_AN_EVENING), has_restarts)
                show_progress(soak, seed)
                if has_reached(share):
                    break
                await soak.night()
    except Exception:
        if soak is None:
            raise
        report.failures["the soak itself"].append(f"Seed {seed}: {traceback.format_exc()}")
    fill_in(report, soak, seed)
    return report


def show_failure(soak, seed, most, check, failure):
    if len(soak.findings.failed[check]) <= most:
        print(f"FAILED, {check}. Seed {seed}, after {soak.races:,} races. {failure}", flush=True)


def listed(counts):
    return "; ".join(f"{what} {times:,}" for what, times in counts.most_common())


def show_progress(soak, seed):
    gc.collect()
    memory = psutil.Process().memory_info().rss / 2**20
    print(
        f"Seed {seed}, {soak.races:,} races: {memory:.1f} MB, {len(gc.get_objects()):,} objects, "
        f"{soak.troubles.running().total()} tasks, {time.process_time():.0f} s of CPU, "
        f"{sum(map(len, soak.findings.failed.values()))} failures\n"
        f"  {listed(soak.tally.modes)}\n"
        f"  {soak.findings.uses['seasons completed']} seasons ended, "
        f"{soak.troubles.caused['hand_over']} handovers, {soak.troubles.caused['kill']} kills, "
        f"{soak.witness.erasures.confirmed[DELETE]} deletions, "
        f"{soak.findings.passed.total():,} checks passed",
        flush=True,
    )


def fill_in(report, soak, seed):
    tally, findings = soak.tally, soak.findings
    report.counts |= {
        "In all": Counter(
            races=soak.races, days=round(now() / 86_400), cpu_seconds=round(time.process_time())
        ),
        "Endings": tally.endings,
        "Modes": tally.modes,
        "Modes that a person solved": tally.solved,
        "Languages": tally.languages,
        "Uses": findings.uses,
        "Kinds": tally.kinds,
        "People in a race": tally.people,
        "Troubles": soak.troubles.caused,
        "Tried": soak.crowd.tried,
        "passed": findings.passed,
        "excused": findings.excused,
    }
    report.unreached = soak.never_reached()
    for check, failures in findings.failed.items():
        report.failures[check] = [f"Seed {seed}: {failure}" for failure in failures]


def summarise(reports, shown):
    """Tells whether anything failed."""
    counts, failures = defaultdict(Counter), defaultdict(list)
    for report in reports:
        for name, count in report.counts.items():
            counts[name] += count
        for check, found in report.failures.items():
            failures[check] += found
    passed, excused = counts.pop("passed"), counts.pop("excused")
    for name, count in counts.items():
        print(f"{name}: {listed(count)}")
    unreached = set.intersection(*(set(report.unreached) for report in reports))
    print(f"Never reached: {', '.join(sorted(unreached)) or 'nothing'}")
    for check in Check:
        print(f"{passed[check]:,} {check}; {excused[check]:,} excused, {len(failures[check]):,} failed")
    for check, found in failures.items():
        for failure in found[:shown]:
            print(f"FAILED, {check}. {failure}")
    return any(failures.values())


def listen_for_signals(flag):
    """Ctrl-C or SIGTERM ends every job's evening early, and the report still comes."""
    global interrupted
    interrupted = flag
    for number in signal.SIGINT, signal.SIGTERM:
        signal.signal(number, lambda *_: setattr(flag, "value", True))


def job(options, database_url, seed):
    logging.getLogger("bot").setLevel(logging.INFO)
    gc.freeze()
    gc.set_threshold(50_000)
    with asyncio.Runner(loop_factory=SoakLoop) as runner:
        return runner.run(run(options, lambda: interrupted.value, database_url, seed))


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--races", type=int, default=50_000, help="in all jobs together")
    parser.add_argument("--jobs", type=int, default=1, help="soaks, each with its own database and seed")
    parser.add_argument("--processes", type=int, default=1, help="of the bot in each job, one to a shard")
    parser.add_argument("--minutes", type=float, default=math.inf, help="stop early, after this long")
    parser.add_argument("--seed", type=int, default=0, help="of the first job")
    parser.add_argument("--servers", type=int, default=5)
    parser.add_argument("--trouble-every", type=float, default=20, metavar="SECONDS")
    parser.add_argument("--restarts-every", type=int, default=3, metavar="EVENINGS")
    parser.add_argument("--failures", type=int, default=10, help="how many to print for each check")
    parser.add_argument("--postgres", action="store_true")
    options = parser.parse_args()
    seeds, flag = range(options.seed, options.seed + options.jobs), multiprocessing.RawValue("b")
    listen_for_signals(flag)
    with ExitStack() as stack:
        if options.postgres:
            cluster = stack.enter_context(running_postgres())
            urls = [cluster.new_database() for _ in seeds]
        else:
            folder = stack.enter_context(tempfile.TemporaryDirectory())
            urls = [f"sqlite:///{folder}/{seed}.db" for seed in seeds]
        with ProcessPoolExecutor(options.jobs, initializer=listen_for_signals, initargs=[flag]) as pool:
            reports = list(pool.map(partial(job, options), urls, seeds))
    raise SystemExit(summarise(reports, options.failures))


if __name__ == "__main__":
    main()
