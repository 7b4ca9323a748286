"""Many servers' morning posts that are due at the same moment, and a race that is run meanwhile.

The 5,000 servers are on SQLite. One simulated player runs three races before the posts, and three while they
go out. The offline Discord shares the bot's process.
"""

import asyncio
import tempfile
from bisect import bisect_left
from typing import NamedTuple

from benchmarks.figures import milliseconds
from bot.models.setup import Schedule
from bot.storage.setups import schedule_post
from bot.tasks import unix_now
from tests.support.setups import POSTING, posts
from tests.support.wire import ANN, bot_on_the_wire, until

SERVERS = 5000


class Outcome(NamedTuple):
    posts: int
    channels: int
    seconds: float
    most_in_a_second: int
    refused: int
    unanswered: int
    taps_before: list[float]
    taps_meanwhile: list[float]


async def tap_times(wire):
    board = await wire.start_race(ANN, difficulty="easy", mode="big maze")
    taps = await wire.solve(ANN, board)
    await wire.until_saved(board)
    return [tap.handled_in for tap in taps]


async def post_everywhere(database_url, servers, races=1, conditions=None):
    async with bot_on_the_wire(database_url, conditions, channels=servers, per_server=1) as wire:
        before = [took for _ in range(races) for took in await tap_times(wire)]
        schedule = Schedule(hour=int(unix_now() // 3600 % 24))
        due_at = schedule.moment_on(schedule.latest_day(unix_now()))
        for channel in wire.channels:
            await wire.discord.servers.grant_bot(channel.guild_id, POSTING)
            await schedule_post(wire.database, channel.guild_id, channel.id, schedule, due_at)
        wire.bot.context.jobs.wake()
        meanwhile = [took for _ in range(races) for took in await tap_times(wire)]
        await until(lambda: len(posts(wire)) >= servers, within=2 * servers, poll=5)
        await asyncio.sleep(2)
        sent = sorted(wire.frames[post][0].sent_at for post in posts(wire))
        return Outcome(
            posts=len(sent),
            channels=len({post.origin.channel for post in posts(wire)}),
            seconds=sent[-1] - sent[0],
            most_in_a_second=max(bisect_left(sent, at + 1) - index for index, at in enumerate(sent)),
            refused=wire.counts["status 429"],
            unanswered=wire.counts["unanswered"],
            taps_before=before,
            taps_meanwhile=meanwhile,
        )


def main():
    with tempfile.TemporaryDirectory() as folder:
        outcome = asyncio.run(post_everywhere(f"sqlite:///{folder}/races.db", SERVERS, races=3))
    print(f"{outcome.posts} posts in {outcome.channels} channels within {outcome.seconds:.0f} s")
    print(f"At most {outcome.most_in_a_second} in a second; 429s: {outcome.refused}")
    for when, taps in ("before", outcome.taps_before), ("meanwhile", outcome.taps_meanwhile):
        print(f"Handling {len(taps)} taps {when}: {milliseconds(taps, 50, 95)}")
    print(f"Unanswered: {outcome.unanswered}")


if __name__ == "__main__":
    main()
