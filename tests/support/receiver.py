"""A receiver of posted results, on loopback, which checks each signature by the specification's formula."""

import asyncio
import base64
import hmac
import json
from contextlib import asynccontextmanager
from typing import NamedTuple

from aiohttp import web
from ephemeral_port_reserve import reserve

from bot.tasks import unix_now
from tests.support.wire import until

KEY = b"hush, a key of thirty-two bytes!"
SECRET = f"whsec_{base64.b64encode(KEY).decode()}"


class Try(NamedTuple):
    id: str
    at: float
    type: str
    data: dict
    status: int


class LoopbackReceiver:
    def __init__(self):
        self.port = reserve()
        self.settings = {
            "results_url": f"http://me:hush@127.0.0.1:{self.port}/hush",
            "results_secret": SECRET,
        }
        self.tries = []
        self.faults = []
        self.answer = lambda message: web.Response(status=204)
        self.delay_s = 0
        self._runner = None

    @property
    def taken(self):
        return [one for one in self.tries if one.status == 204]

    async def took(self, count, within=10):
        """Waits for this many messages in all, and gives them."""
        await until(lambda: len(self.taken) >= count, within, poll=within / 100)
        await asyncio.sleep(1)
        assert len(self.taken) == count, self.taken
        return self.taken

    async def start(self):
        app = web.Application()
        app.router.add_route("*", "/{path}", self._receive)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", self.port).start()

    async def stop(self):
        if self._runner:
            await self._runner.cleanup()
            self._runner = None

    async def _receive(self, request):
        body = await request.read()
        message_id = request.headers["webhook-id"]
        sent_at = request.headers["webhook-timestamp"]
        digest = hmac.digest(KEY, f"{message_id}.{sent_at}.".encode() + body, "sha256")
        checks = {
            "signature": request.headers["webhook-signature"] == f"v1,{base64.b64encode(digest).decode()}",
            "timestamp": abs(int(sent_at) - unix_now()) < 5,
            "id": "." not in message_id,
            "path": request.path == "/hush",
            "password": request.headers["Authorization"] == "Basic bWU6aHVzaA==",
        }
        self.faults += [name for name, is_right in checks.items() if not is_right]
        message = json.loads(body)
        response = self.answer(message)
        self.tries.append(Try(message_id, unix_now(), message["type"], message["data"], response.status))
        await asyncio.sleep(self.delay_s)
        return response


@asynccontextmanager
async def loopback_receiver():
    """It listens once it is started."""
    receiver = LoopbackReceiver()
    try:
        yield receiver
    finally:
        await receiver.stop()
    assert not receiver.faults
