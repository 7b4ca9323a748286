import asyncio
import gc
import socket
import ssl

import pytest
import trustme
from aiohttp import web
from aiohttp.test_utils import RawTestServer
from discord.http import Route

from bot.demo.offline.network import refuse, respond
from bot.demo.offline.redirect import redirected
from bot.demo.offline.world import BOT_TOKEN
from bot.errors import HostError
from bot.hosting.doctor import doctor
from bot.tasks import now
from tests.support.wire import ANN, until


@pytest.mark.virtual_time
@pytest.mark.parametrize("request_kind", ["GET @me", "GET bot"])
async def test_a_503_at_the_start_is_waited_out(offline, start, caplog, request_kind):
    offline.discord.account.refusals[request_kind] = [refuse(503) for _ in range(8)]
    began = now()
    start()
    await until(lambda: offline.discord.gateway.shards, within=200)
    assert now() - began > 90
    assert await offline.start_race(ANN)
    gc.collect()  # a session left open would be logged now
    assert ["HTTP 503" in line for line in caplog.text.splitlines()] == [True] * 8


@pytest.mark.virtual_time
@pytest.mark.parametrize("refused_by", ["Discord", "its edge"])
async def test_a_429_at_login_is_waited_out_in_full(offline, start, refused_by):
    refusal = web.Response(status=429, text="<html>", headers={"Retry-After": "600"})
    if refused_by == "Discord":
        refusal = respond({"retry_after": 600}, 429)
        refusal.headers["Via"] = "1.1 offline"
    offline.discord.account.refusals["GET @me"] = [refusal]
    start()
    await asyncio.sleep(599)
    assert offline.discord.account.requests.total() == 1
    await until(lambda: offline.discord.gateway.shards, within=5)


async def test_a_bot_with_no_network_says_so_and_waits_for_it(offline, start, caplog):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with redirected(unused.getsockname()[1]):
            start()
            await until(lambda: "Cannot reach Discord" in caplog.text, within=10)
    await until(lambda: offline.discord.gateway.shards, within=10)
    assert BOT_TOKEN not in caplog.text


async def test_an_untrusted_certificate_is_named(start, monkeypatch, caplog, capsys):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    trustme.CA().issue_cert("127.0.0.1").configure_cert(context)
    server = RawTestServer(lambda _request: web.Response())
    await server.start_server(ssl=context)
    async with server:
        monkeypatch.setattr(Route, "BASE", str(server.make_url("/api/v10")))
        monkeypatch.setenv("DISCORD_TOKEN", BOT_TOKEN)
        service = start()
        await until(lambda: "Logging in" in caplog.text, within=10)
        logged = caplog.text
        with pytest.raises(HostError):
            await doctor()
    assert not service.done()
    for advice in logged, capsys.readouterr().out:
        assert "Install Certificates.command" in advice
        assert "internet connection" not in advice
