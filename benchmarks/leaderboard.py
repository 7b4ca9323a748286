"""`/leaderboard` and `/stats` over a million results, asked for again and again while a race runs.

This is their worst case: all of one server's 100,000 results are in one category and from today. Each screen
is timed from the command to the answer. The target is 100 ms.
"""

import argparse
import asyncio
import random
import tempfile
import time
from collections import defaultdict
from contextlib import contextmanager

import asyncpg

from benchmarks.figures import milliseconds
from benchmarks.load import agent_lags
from bot.demo.offline.world import Person
from bot.storage.opening import open_database
from game.daily import day_of
from game.modes import Kind
from tests.support.postgres import running_postgres
from tests.support.wire import ANN, offline_discord, until

RESULTS, IN_THIS_SERVER, PER_RACE = 1_000_000, 100_000, 4
SHARE_IN_THIS_SERVER = IN_THIS_SERVER / RESULTS
THIS_SERVER, FIRST_USER = 1 << 22, 10**17
RIVAL_RACES_PER_CUP = 20
REGULAR_SHARE = 0.02
"""Of this server's races, those that its first member enters. The boards are shown to them."""
HARD_MAZE = {"mode": "maze", "difficulty": "hard"}
OLD_VIEWS = {
    "wins and times": ("leaderboard", HARD_MAZE),
    "the same, this month": ("leaderboard", HARD_MAZE | {"period": "this month"}),
    "rating": ("leaderboard", {"board": "rating"}),
    "daily": ("leaderboard", {"board": "daily"}),
    "stats": ("stats", {}),
}
"""Those that the release's data can fill."""
VIEWS = OLD_VIEWS | {
    "rival": ("leaderboard", {"mode": "maze", "difficulty": "rival"}),
    "cups": ("leaderboard", {"board": "cups"}),
}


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
                (*race, seat, FIRST_USER + user, rng.randrange(5000, 30_000))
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
                (
                    guild_id,
                    FIRST_USER + n % members,
                    day_of(today) - n // members,
                    rng.randrange(9000, 60_000),
                )
                for n in range(IN_THIS_SERVER)
            ),
        )


async def add_rivals_and_cups(url, members, results=RESULTS):
    """Doubles this server's results. They are its newest."""
    rng, today = random.Random(2), int(time.time())
    rival_races = int(results * SHARE_IN_THIS_SERVER)
    first_id = 11 * 10**17
    kinds = [(Kind.RIVAL, "level 5")] * rival_races
    kinds += [(Kind.CUP_FINAL, "hard")] * (rival_races // RIVAL_RACES_PER_CUP)
    races = [(first_id + n, kind.value, difficulty) for n, (kind, difficulty) in enumerate(kinds)]
    async with open_database(url) as database, database.maintenance() as transaction:
        await transaction.execute_many(
            f"""INSERT INTO races
                (id, event_id, kind, difficulty, guild_id, mode, controls, seed, layout, started_at, outcome)
            VALUES ($1, $1, $2, $3, {THIS_SERVER}, 'maze', 'run', 0, '', {today}, 'complete')""",
            races,
        )
        await transaction.execute_many(
            f"""INSERT INTO results (race_id, kind, difficulty, user_id, guild_id, seat, place, time_ms, mode,
                started_at, name, steps, taps, beat_agent, left_early, inputs)
            VALUES ($1, $2, $3, $4, {THIS_SERVER}, 1, 1, 9000, 'maze',
                {today}, 'Racer', 18, 11, 1, 0, '[]')""",
            ((*race, FIRST_USER + (rng.random() > REGULAR_SHARE) * rng.randrange(members)) for race in races),
        )
        added = f"FROM results WHERE race_id BETWEEN {first_id} AND {races[-1][0]}"
        await transaction.execute(
            f"""INSERT INTO members (guild_id, user_id, name)
            SELECT DISTINCT guild_id, user_id, name {added} ON CONFLICT DO NOTHING"""
        )
        await transaction.execute(
            f"""INSERT INTO level_changes
                (race_id, seat, guild_id, user_id, mode, started_at, turn,
                raced_level, won, old_level, level, moves)
            SELECT race_id, seat, guild_id, user_id, mode, started_at, race_id - {first_id}, 5, 1, 5,
                1 + race_id % 12, 1 {added} AND kind = '{Kind.RIVAL}'"""
        )
        await transaction.execute(
            f"""INSERT INTO cup_wins (race_id, cup_id, guild_id, user_id, won_at)
            SELECT race_id, race_id, guild_id, user_id, started_at {added} AND kind = '{Kind.CUP_FINAL}'"""
        )
    await settle(url)


async def settle(url):
    """As PostgreSQL's autovacuum would have, in the time that the results took to come."""
    if url.startswith("postgresql"):
        connection = await asyncpg.connect(url)
        await connection.execute("VACUUM ANALYZE")
        await connection.close()


async def time_boards(url, views):
    viewer = Person(FIRST_USER, "Viewer")
    async with offline_discord() as wire, wire.bot_process(url, "run"):
        await until(lambda: wire.discord.gateway.shards)
        board, took = await wire.start_race(ANN, mode="big maze"), defaultdict(list)
        for _ in range(20):
            for name, (command, options) in views.items():
                asked = await wire.discord.slash(viewer, wire.channels[1], command, **options)
                await until(lambda asked=asked: not asked.message.thinking)
                assert ("Hard" if command == "stats" else "Racer") in str(asked.message.body)
                took[name].append(wire.frames[asked.message][-1].sent_at - asked.sent_at)
    for name, seconds in took.items():
        print(f"{name}: {milliseconds(seconds, 0, 50, 95)}")
    print(f"agent lag meanwhile: {milliseconds(list(agent_lags(wire.frames[board])), 50, 95)}")


async def measure(url, members):
    await fill(url, THIS_SERVER, members)
    await add_rivals_and_cups(url, members)
    await time_boards(url, VIEWS)


@contextmanager
def empty_database(postgres):
    """Its URL."""
    with running_postgres() if postgres else tempfile.TemporaryDirectory() as place:
        yield place.new_database() if postgres else f"sqlite:///{place}/races.db"


def argument_parser(description):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--members", type=int, default=5000, help="different people in the server")
    parser.add_argument("--postgres", action="store_true", help="use a throwaway PostgreSQL")
    return parser


def main():
    options = argument_parser(__doc__).parse_args()
    with empty_database(options.postgres) as url:
        asyncio.run(measure(url, options.members))


if __name__ == "__main__":
    main()
