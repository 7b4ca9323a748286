import asyncio
import logging
import re
import socket
from base64 import b64encode
from contextlib import suppress
from pathlib import Path

import pytest
from discord.http import Route

from bot.connecting.proxy import proxy_for
from bot.errors import HostError
from bot.hosting.logs import RedactingFormatter
from bot.settings import Settings, load_settings
from tests.support.wire import ANN, until

pytestmark = pytest.mark.virtual_time

FAR, NEAR = b"chat.test", b"127.0.0.1"
"""The offline Discord's name before and behind the proxy. They are equally long, so lengths stay right."""
CREDENTIALS = b64encode(b"me:hush@hush").decode()


def for_discord(data):
    return re.sub(rb"^([A-Z]+ )\w+://[^/]+", rb"\1", data).replace(FAR, NEAR)


def for_bot(data):
    return data.replace(NEAR, FAR)


class Proxy:
    """Leads to the offline Discord, whatever it is asked for."""

    def __init__(self, discord_port):
        self.discord_port, self.heard = discord_port, b""

    async def serve(self, reader, writer):
        head = await reader.readuntil(b"\r\n\r\n")
        self.heard += head
        if CREDENTIALS.encode() not in head:
            writer.write(b"HTTP/1.1 407 Proxy Authentication Required\r\nContent-Length: 0\r\n\r\n")
            writer.close()
            return
        line = socket.socket()
        await asyncio.get_running_loop().sock_connect(line, ("127.0.0.1", self.discord_port))
        answers, onward = await asyncio.open_connection(sock=line)
        onward.write(for_discord(head))
        await asyncio.gather(self.relay(reader, onward, for_discord), self.relay(answers, writer, for_bot))

    async def relay(self, reader, writer, reword):
        with suppress(ConnectionError):
            while data := await reader.read(2**20):
                self.heard += data
                writer.write(reword(data))
        writer.close()


@pytest.fixture
async def proxy(offline):
    proxy = Proxy(offline.discord.port)
    async with await asyncio.start_server(proxy.serve, "127.0.0.1", 0) as server:
        proxy.address = f"127.0.0.1:{server.sockets[0].getsockname()[1]}"
        yield proxy


async def test_login_gateway_answers_and_edits_all_take_the_proxy(offline, proxy, start, monkeypatch):
    far = f"chat.test:{offline.discord.port}"
    monkeypatch.setattr(Route, "BASE", f"http://{far}/api/v10")
    start(https_proxy=f"http://me:hush%40hush@{proxy.address}")
    await until(lambda: offline.discord.gateway.shards)
    await offline.start_race(ANN)
    for path in "/api/v10/users/@me", "/gateway?", "/api/v10/interactions/", "/api/v10/webhooks/":
        assert f"://{far}{path}".encode() in proxy.heard


async def test_loopback_never_takes_it(offline, proxy, start):
    start(https_proxy=proxy.address)
    await until(lambda: offline.discord.gateway.shards)
    await offline.start_race(ANN)
    assert not proxy.heard


async def test_a_wrong_password_is_named_but_not_shown(proxy, start, monkeypatch, caplog):
    monkeypatch.setattr(Route, "BASE", "https://chat.test/api/v10")
    start(https_proxy=f"http://me:hush@{proxy.address}")
    await until(lambda: caplog.text)
    assert proxy.heard.startswith(b"CONNECT chat.test:443")
    assert "The proxy answered with HTTP 407" in caplog.text
    assert "hush" not in caplog.text


@pytest.mark.parametrize(
    "address",
    ["socks5://me:hush@127.0.0.1:1", "http://me:hush/hush@127.0.0.1:1", "localhost:1/hush@127.0.0.1"],
)
async def test_an_address_that_cannot_work_stops_the_bot(start, monkeypatch, address):
    monkeypatch.setattr(Route, "BASE", "https://chat.test/api/v10")
    with pytest.raises(HostError, match="HTTPS_PROXY is not") as stop:
        await asyncio.wait_for(start(https_proxy=address), 5)
    assert "hush" not in str(stop.value)


@pytest.mark.parametrize(
    ("no_proxy", "direct"), [("*", True), ("a.test, .chat.test", True), ("hat.test", False), ("", False)]
)
async def test_no_proxy(no_proxy, direct):
    settings = Settings(https_proxy="proxy.test:3128", no_proxy=no_proxy)
    assert (proxy_for("gateway.chat.test", settings) is None) == direct


async def test_it_may_stand_in_the_env_file_in_either_case():
    Path(".env").write_text("https_proxy=proxy.test:3128\nHTTP_PROXY=for.other.programs")
    assert str(proxy_for("chat.test", load_settings())) == "http://proxy.test:3128"


async def test_no_library_can_log_its_password():
    record = logging.makeLogRecord({"msg": f"url='http://me:hush@proxy.test' 'Basic {CREDENTIALS}'"})
    assert RedactingFormatter([]).format(record).endswith("url='http://me:***@proxy.test' 'Basic ***'")
