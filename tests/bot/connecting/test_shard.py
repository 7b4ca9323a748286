import asyncio
from contextlib import asynccontextmanager
from itertools import pairwise

import discord
import ephemeral_port_reserve
import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from bot.connecting.steady_client import SteadyClient
from bot.demo.offline.gateway import DAY_S, STARTS_A_DAY, Outage
from bot.demo.offline.redirect import redirected
from bot.demo.offline.world import BOT_TOKEN
from bot.errors import HostError
from bot.settings import Settings
from bot.storage.privacy import departed_by
from bot.tasks import now, unix_now
from tests.support import screen
from tests.support.wire import ANN, BOB, bot_on_the_wire, fetch, until

pytestmark = pytest.mark.virtual_time


@pytest.fixture
def gateway(offline):
    return offline.discord.gateway


async def test_a_race_outlives_a_gateway_that_closes_before_hello(offline, gateway, start):
    start()
    board = await offline.start_race(ANN, BOB, difficulty="easy")
    gateway.outage = Outage.CLOSES_BEFORE_HELLO
    await gateway.hang_up()
    await until(lambda: gateway.connections == 3)
    gateway.outage = None
    await until(lambda: gateway.shards)
    await offline.solve(ANN, board, lambda: 0)
    assert "🥇 🦊 Ann" in await offline.until_saved(board, within=600)
    assert len(gateway.identified_at) == 1, "the session was resumed"


@pytest.mark.parametrize("outage", Outage)
async def test_a_long_outage_ends_no_bot_and_costs_one_line_a_try(offline, gateway, start, caplog, outage):
    port = ephemeral_port_reserve.reserve()
    start(metrics_port=port)
    board = await offline.start_race(ANN, BOB)
    await offline.solve(ANN, board, lambda: 0)
    assert (await fetch(port, "health"))[0] == 200
    gateway.outage = outage
    await gateway.hang_up()
    for _ in range(15):
        await asyncio.sleep(60)
        status, checks = await fetch(port, "health")
        assert (status, '"discord": false' in checks) == (503, True)
    assert "Ann · **" in await offline.until_saved(board, within=0)
    assert 5 < len(caplog.text.splitlines()) <= gateway.connections < 50

    gateway.outage = None
    await until(lambda: gateway.shards)
    assert "Ann" in screen.text((await offline.slash(BOB, "leaderboard", difficulty="hard")).body)
    assert (await fetch(port, "health"))[0] == 200


async def test_a_gateway_that_is_down_from_the_start(offline, gateway, start, caplog):
    gateway.outage = Outage.REFUSES
    start()
    await asyncio.sleep(15 * 60)
    assert len(caplog.text.splitlines()) == gateway.connections < 50
    gateway.outage = None
    await until(lambda: gateway.shards, within=31)
    assert await offline.start_race(ANN)


async def test_a_steady_connection_is_resumed_at_once_and_without_a_warning(gateway, start, caplog):
    start()
    await asyncio.sleep(100)
    await gateway.ask_to_reconnect()
    await until(lambda: gateway.shards, within=0.5)
    assert (gateway.connections, len(gateway.identified_at), caplog.text) == (2, 1, "")


async def test_shards_start_five_seconds_apart(gateway, start):
    start(shard_count=3)
    await until(lambda: len(gateway.shards) == 3)
    assert [after - before for before, after in pairwise(gateway.identified_at)] == pytest.approx([5, 5])


async def test_the_days_last_sessions_are_spread_and_never_used_up(gateway, start):
    gateway.identified_at = [now()] * (STARTS_A_DAY - 12)  # by earlier runs
    gateway.outage = Outage.REJECTS_SESSIONS
    start()
    await asyncio.sleep(DAY_S / 2)
    by_noon = len(gateway.identified_at)
    await asyncio.sleep(DAY_S / 2 - 1)
    assert STARTS_A_DAY - 12 < by_noon < len(gateway.identified_at) < STARTS_A_DAY
    gateway.outage = None
    await until(lambda: gateway.shards)


@pytest.mark.parametrize(("code", "advice"), [(4004, "DISCORD_TOKEN"), (4011, "raise SHARD_COUNT")])
async def test_a_wrong_token_or_setting_stops_the_bot_and_leaves_no_board_live(
    offline, gateway, start, code, advice
):
    service = start()
    board = await offline.start_race(ANN)
    await gateway.hang_up(code)
    with pytest.raises(HostError, match=advice):
        await asyncio.wait_for(service, 30)
    assert not screen.is_racing(board.body)
    assert gateway.connections == 1


def the_librarys():
    return discord.AutoShardedClient(intents=discord.Intents(guilds=True))


@asynccontextmanager
async def steadily_connected(client, offline):
    with redirected(offline.discord.port):
        async with client:
            running = asyncio.create_task(client.start(BOT_TOKEN))
            await asyncio.sleep(40)
            assert client.is_ready()
            try:
                yield running
            finally:
                running.cancel()
                await asyncio.gather(running, return_exceptions=True)


async def reaction_to(code, client, offline):
    gateway = offline.discord.gateway
    async with steadily_connected(client, offline) as running:
        sessions = len(gateway.identified_at)
        await gateway.hang_up(code)
        await until(lambda: gateway.shards or running.done(), within=1)
        return "stops" if running.done() else "starts anew" if gateway.identified_at[sessions:] else "resumes"


async def test_every_close_code_is_met_as_the_library_meets_it_or_as_discord_asks(offline):
    codes = [1000, 1001, 1011, 1012, *range(4000, 4016)]
    theirs = {code: await reaction_to(code, the_librarys(), offline) for code in codes}
    ours = {code: await reaction_to(code, SteadyClient(Settings(), ()), offline) for code in codes}
    assert ours == theirs | {4007: "starts anew", 4009: "starts anew"}
    assert [code for code in codes if ours[code] == "stops"] == [4004, 4010, 4011, 4012, 4013, 4014]


async def test_the_librarys_loop_still_redials_with_no_pause(offline, gateway):
    """It raises nothing meanwhile, so no supervisor could slow it. If this fails, ours may be needless."""
    async with steadily_connected(the_librarys(), offline):
        gateway.outage, began = Outage.CLOSES_BEFORE_HELLO, now()
        await gateway.hang_up()
        for _ in range(1000):
            await asyncio.sleep(0)
        tries, took = gateway.connections, now() - began
        gateway.outage = None
        await until(lambda: gateway.shards)  # it would swallow a cancellation while it dials
    assert (tries > 20, took) == (True, 0)


@pytest.mark.parametrize(("is_silent", "seconds"), [(False, 1.1), (True, 6.1)], ids=["refuses", "is silent"])
async def test_a_dead_resume_address_gets_one_short_try(gateway, start, is_silent, seconds):
    tries = []

    async def dead(request):
        tries.append(request)
        await asyncio.sleep(100 * is_silent)
        return web.Response(status=503)

    async with RawTestServer(dead) as server:
        gateway.resume_address = f"ws://127.0.0.1:{server.port}"
        start()
        await asyncio.sleep(40)
        await gateway.hang_up()
        await until(lambda: gateway.shards, within=seconds)
    assert (len(tries), len(gateway.identified_at)) == (1, 1)


async def test_a_server_that_was_left_between_sessions_is_due_for_deletion(database_url):
    async with bot_on_the_wire(database_url, settings={"shard_count": 2}, per_server=1) as wire:
        for channel in range(3):
            board = await wire.start_race(ANN, channel=channel, difficulty="easy")
            await wire.solve(ANN, board, lambda: 0)
            await wire.until_saved(board, within=600)
        left, *stayed = (channel.guild_id for channel in wire.channels)
        wire.discord.world.channels = wire.channels[1:]
        await wire.discord.gateway.shards[1].close(code=4009)
        await asyncio.sleep(10)
        assert {guild.id for guild in wire.bot.guilds} == set(stayed)
        assert list(await departed_by(wire.database, int(unix_now()))) == [left]
