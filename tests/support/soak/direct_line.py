"""Hands the bot's requests to the offline Discord's routes without writing them out as HTTP."""

import asyncio
import contextvars
import itertools
import re
from contextlib import contextmanager
from email.utils import formatdate
from functools import lru_cache
from unittest.mock import patch

import aiohttp
import orjson

from bot.demo.offline.rest import Rest
from tests.support.soak.host import is_alive

OVER_HTTP_ONE_IN = 50
"""These keep the bot's pool of connections in use. So do uploads, and whatever discord.py itself sends."""


@contextmanager
def direct_line(discord):
    routes = [
        (route.method, re.compile(re.sub(r"{(\w+)}", r"(?P<\1>[^/]+)", route.path)), route.handler)
        for route in Rest(discord.world, discord.network).routes()
    ]
    over_http, numbers, context = aiohttp.ClientSession.request, itertools.count(), contextvars.copy_context()

    def request(session, method, url, **options):
        if is_alive() and isinstance(options.get("data"), bytes) and next(numbers) % OVER_HTTP_ONE_IN:
            for known_method, pattern, handler in routes:
                if known_method in (method, "*") and (match := pattern.fullmatch(url.raw_path)):
                    sent = _Request(method, match, options.get("params") or {}, options["data"])
                    return _Exchange(discord.world, sent, handler, context)
        return over_http(session, method, url, **options)

    with patch.object(aiohttp.ClientSession, "request", request):
        yield


class _Request:
    """As the route sees it. It is its own transport, until either side hangs up."""

    content_type = "application/json"

    def __init__(self, method, match, query, body):
        self.method, self.path, self.match_info, self.query = method, match[0], match, query
        self._body, self._is_connected = body, True

    @property
    def transport(self):
        return self if self._is_connected else None

    async def read(self):
        return self._body

    def abort(self):
        self._is_connected = False


class _Exchange:
    """As the bot sees it: awaiting it gives the response."""

    reason = ""
    content = aiohttp.EMPTY_PAYLOAD
    """A stream that is at its end, as the body always comes whole."""

    def __init__(self, world, request, handler, context):
        self._world, self._request, self._handler, self._context = world, request, handler, context

    def __await__(self):
        return self._exchange().__await__()

    async def _exchange(self):
        request = self._request
        try:  # Discord carries on with a request whose sender has given up
            response = await asyncio.shield(asyncio.Task(self._handler(request), context=self._context))
            if not request.transport:
                raise aiohttp.ServerDisconnectedError
        finally:
            request.abort()
        self.method, self.status, self.ok = request.method, response.status, response.status < 400
        self.headers, self._body = response.headers, response.body or b""
        self.content_type = response.content_type
        self.headers["Date"] = _date(int(self._world.time()))
        return self

    async def read(self):
        return self._body

    async def text(self, errors):
        return self._body.decode(errors=errors)

    async def json(self):
        return orjson.loads(self._body)


@lru_cache(maxsize=1)
def _date(second):
    return formatdate(second, usegmt=True)
