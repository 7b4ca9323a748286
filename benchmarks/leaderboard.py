"""`/leaderboard` over a million results, asked for again and again while a race runs."""

import argparse
import asyncio
import random
import tempfile
import time
from collections import defaultdict

import asyncpg

from benchmarks.figures import milliseconds
from benchmarks.load import agent_lags
from bot.demo.offline.world import Person
from bot.storage.opening import open_database
from game.daily import day_of
from tests.support.postgres import running_postgres
from tests.support.wire import ANN, offline_discord, until

RESULTS, IN_THIS_SERVER, PER_RACE = 1_000_000, 100_000, 4
VIEWS = [{}, {"period": "this month"}, {"board": "rating"}, {"board": "daily"}]


async def fill(url, guild_id, members):
    """All of the server's results are in one category and from today, which is the slowest case."""
    rng, today = random.Random(1), int(time.time())
    every = RESULTS // IN_THIS_SERVER
    races = [(n, guild_id if n % every == 0 else n % 999 + 1) for n in range(RESULTS // PER_RACE)]
    async with open_database(url) as database, database.maintenance() as transaction:
        await transaction.execute_many(
            f"""INSERT INTO races (id, guild_id, mode, difficulty, controls, seed, layout, started_at)
            VALUES ($1, $2, 'maze', 'hard', 'run', 0, '', {today})""",
            races,
        )
        await transaction.execute_many(
            f"""INSERT INTO results (race_id, guild_id, seat, place, user_id, time_ms, mode, difficulty,
                started_at, name, steps, taps, beat_agent, left_early, inputs)
            VALUES ($1, $2, $3, $3, $4, $5, 'maze', 'hard', {today}, 'Racer', 18, 11, 1, 0, '[]')""",
            (
                (*race, seat, 10**17 + user, rng.randrange(5000, 30_000))
                for race in races
                for seat, user in enumerate(rng.sample(range(members), PER_RACE), 1)
            ),
        )
        await transaction.execute(
            """INSERT INTO members (guild_id, user_id, name)
            SELECT DISTINCT guild_id, user_id, name FROM results"""
        )
        await transaction.execute(
            """INSERT INTO ratings (guild_id, user_id, started_at, mu, sigma, points)
            SELECT guild_id, user_id, MAX(started_at), 25, 8, MIN(time_ms) / 5 FROM results
            WHERE guild_id = $1 GROUP BY guild_id, user_id""",
            guild_id,
        )
        await transaction.execute_many(
            """INSERT INTO daily_attempts
            (guild_id, user_id, day, time_ms, race_id, started_at, closed, medal)
            VALUES ($1, $2, $3, $4, 0, 0, 1, 2)""",
            (
                (guild_id, 10**17 + n % members, day_of(today) - n // members, rng.randrange(9000, 60_000))
                for n in range(IN_THIS_SERVER)
            ),
        )
    if url.startswith("postgresql"):  # as autovacuum would have, in the time that the results took to come
        connection = await asyncpg.connect(url)
        await connection.execute("VACUUM ANALYZE")
        await connection.close()


async def measure(url, members):
    viewer = Person(10**17, "Racer")
    async with offline_discord() as wire:
        await fill(url, wire.channels[0].guild_id, members)
        async with wire.bot_process(url, "run"):
            await until(lambda: wire.discord.gateway.shards)
            board, took = await wire.start_race(ANN, mode="big maze"), defaultdict(list)
            for _ in range(20):
                for options in VIEWS:
                    asked = await wire.discord.slash(viewer, wire.channels[1], "leaderboard", **options)
                    assert "Racer" in str(asked.message.body)
                    took[str(options)].append(asked.handled_in)
    for options, seconds in took.items():
        print(f"{members:,} members, /leaderboard {options}: {milliseconds(seconds, 50, 95)}")
    print(f"agent lag meanwhile: {milliseconds(list(agent_lags(wire.frames[board])), 50, 95)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--members", type=int, default=5000, help="different people in each server")
    parser.add_argument("--postgres", action="store_true", help="use a throwaway PostgreSQL")
    options = parser.parse_args()
    with running_postgres() if options.postgres else tempfile.TemporaryDirectory() as place:
        url = place.new_database() if options.postgres else f"sqlite:///{place}/races.db"
        asyncio.run(measure(url, options.members))


if __name__ == "__main__":
    main()
