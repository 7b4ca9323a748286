"""Two processes, each with its own shard, on one PostgreSQL."""

import asyncio
import re

import ephemeral_port_reserve

from bot.storage.database import write
from bot.storage.database_location import connected, locate
from tests.support import screen
from tests.support.postgres import PASSWORD, running_postgres
from tests.support.programs import output_at_exit
from tests.support.wire import ANN, BOB, CAT, fetch, quickly, until

ON_SHARD_1, ON_SHARD_0 = 0, 2
"""Channels."""


async def win(wire, who, channel):
    board = await wire.start_race(who, channel=channel, difficulty="easy")
    await wire.solve(who, board, quickly)
    return final_line(who, await wire.until_saved(board))


def final_line(who, text):
    return re.search(rf"🥇 . ({who.name} · \*\*.*?\*\*)", text)[1]


async def leaderboard(wire, channel):
    return screen.text((await wire.slash(CAT, "leaderboard", channel)).body)


async def daily_rocks(wire, who, channel):
    board = (await wire.press(who, await wire.slash(who, "daily", channel), "Start")).message
    await until(lambda: screen.ROCK in screen.text(board.body))
    shown = board.body
    await wire.confirm(who, board, "Give up")
    return screen.tiles(shown)


async def sign_off_for_shard_1(url):
    """Spare its successor the wait for a silence, which the handover's tests hold in virtual time."""
    async with connected(locate(url)) as database:
        await write(database, "UPDATE processes SET stopped = 1 WHERE shard_ids = '[1]'")


async def test_two_shards_survive_a_killed_process_and_a_restarted_database(offline):
    shards, port = offline.discord.gateway, ephemeral_port_reserve.reserve()
    with running_postgres(durable=False) as postgres:
        url = postgres.new_database()
        async with (
            offline.bot_process(url, "run", SHARD_COUNT="2", SHARD_IDS="0", METRICS_PORT=str(port)) as first,
            offline.bot_process(url, "run", SHARD_COUNT="2", SHARD_IDS="1") as second,
        ):
            await until(lambda: len(shards.shards) == 2)
            anns, bobs, *rinks = await asyncio.gather(
                win(offline, ANN, ON_SHARD_0),
                win(offline, BOB, ON_SHARD_1),
                daily_rocks(offline, ANN, ON_SHARD_0),
                daily_rocks(offline, BOB, ON_SHARD_1),
            )
            assert rinks[0] == rinks[1]
            assert "Bob" not in await leaderboard(offline, ON_SHARD_0)
            assert "Ann" not in await leaderboard(offline, ON_SHARD_1)

            board = await offline.start_race(CAT, channel=ON_SHARD_0, difficulty="easy")
            second.kill()
            postgres.crash()
            await offline.solve(CAT, board, quickly)
            await until(lambda: "Not saved yet" in screen.text(board.body))
            assert "🥇" not in screen.text(board.body)
            assert await fetch(port, "health") == (503, '{"discord": true, "database": false}')
            postgres.start()
            cats = final_line(CAT, await offline.until_saved(board))
            assert (await fetch(port, "health"))[0] == 200
            ranking = await leaderboard(offline, ON_SHARD_0)
            assert anns in ranking
            assert cats in ranking

            await sign_off_for_shard_1(url)
            async with offline.bot_process(url, "run", SHARD_COUNT="2", SHARD_IDS="1"):
                await until(lambda: len(shards.shards) == 2)
                assert bobs in await leaderboard(offline, ON_SHARD_1)
            first.terminate()
            logs = await output_at_exit(first) + await output_at_exit(second)
    assert first.returncode == 0
    assert logs.count("Database migrated") == 1
    assert not re.search(f"Traceback|{PASSWORD}", logs), logs
    assert not offline.counts["unanswered"]
