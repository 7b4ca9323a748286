import asyncio
from itertools import pairwise

import ephemeral_port_reserve
import pytest

from bot.demo.offline.gateway import DAY_S, STARTS_A_DAY, Outage
from bot.errors import HostError
from bot.tasks import now
from tests.support import screen
from tests.support.wire import ANN, BOB, fetch, until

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
