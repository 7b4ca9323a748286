import socket

import ephemeral_port_reserve
import psutil
import pytest
from prometheus_client.parser import text_string_to_metric_families

from bot.demo.offline.conditions import Limit
from tests.support.programs import output_at_exit
from tests.support.wire import ANN, BOB, fetch, quickly, until


def listening(process):
    return [
        tuple(one.laddr) for one in psutil.Process(process.pid).net_connections() if one.status == "LISTEN"
    ]


async def figures(port):
    families = text_string_to_metric_families((await fetch(port, "metrics"))[1])
    return {
        " ".join([name.removeprefix("treasure_race_"), *labels.values()]): value
        for family in families
        for name, labels, value, *_ in family.samples
    }


async def test_it_is_off_by_default(offline, database_url):
    async with offline.bot_process(database_url, "run") as bot:
        await until(lambda: offline.discord.gateway.shards)
        assert not listening(bot)


async def test_a_busy_port_gets_one_sentence(offline, database_url):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        async with offline.bot_process(database_url, "run", METRICS_PORT=port, LOG_LEVEL="error") as bot:
            [sentence] = (await output_at_exit(bot)).splitlines()
    assert "change METRICS_PORT" in sentence


async def test_the_figures_show_discords_share_and_its_limits(offline, database_url):
    port = ephemeral_port_reserve.reserve()
    offline.conditions.delay, offline.conditions.token_limit = (0.02, 0.02), Limit(7, 3)
    offline.conditions.hidden_limit = Limit(4, 8)
    async with offline.bot_process(database_url, "run", METRICS_PORT=str(port)) as bot:
        await until(lambda: offline.discord.gateway.shards)
        assert listening(bot) == [("127.0.0.1", port)]
        await offline.confirm(BOB, await offline.slash(BOB, channel=1), "Stop")
        board = await offline.start_race(ANN)
        await until(lambda: offline.counts["status 429"])
        assert (await figures(port))["races_running"] == 1
        taps = await offline.solve(ANN, board, quickly)
        await offline.until_saved(board)
        assert (await fetch(port, "health"))[0] == 200
        seen = await figures(port)
    assert seen["tap_handling_seconds_count"] == len(taps) + len(["More", "Stop", "Stop", "Start"])
    assert seen["races_total maze called off"] == seen["races_total maze complete"] == 1
    assert seen["rate_limited_seconds_count shared"] >= 1
    assert (seen["edit_limit_requests"], seen["edit_limit_window_seconds"]) == (7, pytest.approx(3, abs=0.01))
    assert seen["event_loop_delay_seconds_count"] > 0
    for delayed, labels in ("frame_lag_seconds", ""), ("discord_request_seconds", " edit 200"):
        assert seen[f"{delayed}_sum{labels}"] / seen[f"{delayed}_count{labels}"] >= 0.035
