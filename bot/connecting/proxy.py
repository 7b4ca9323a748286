"""Sends the bot's traffic through HTTPS_PROXY.

aiohttp's `trust_env` would miss the gateway's `wss://` address and `.env`, and costs each request two trips
to a thread. discord.py's `proxy` knows no exceptions. Every request passes through the connector.
"""

from typing import Any
from urllib.request import proxy_bypass_environment  # type: ignore[attr-defined]

import aiohttp
from aiohttp.connector import Connection
from yarl import URL

from bot.errors import HostError
from bot.settings import Settings

_LOOPBACK = ("localhost", "127.0.0.1", "::1")


class ProxyConnector(aiohttp.TCPConnector):
    def __init__(self, settings: Settings) -> None:
        super().__init__(limit=0)
        self._settings = settings

    async def connect(self, req: aiohttp.ClientRequest, *arguments: Any, **options: Any) -> Connection:
        if proxy := proxy_for(req.host, self._settings):
            req.update_proxy(proxy, None, None)
        return await super().connect(req, *arguments, **options)


def proxy_for(host: str, settings: Settings) -> URL | None:
    address = settings.https_proxy.get_secret_value()
    if not address or host in _LOOPBACK or proxy_bypass_environment(host, {"no": settings.no_proxy}):
        return None
    try:
        proxy = URL(address if "://" in address else f"http://{address}")
    except ValueError:
        proxy = URL()
    # An unencoded / ? or # in the password would make the rest of it pass for the host or the path.
    if proxy.scheme not in ("http", "https") or not proxy.host or "@" in str(proxy.relative()):
        raise HostError(
            "HTTPS_PROXY is not the address of an HTTP proxy; write it as http://host:port or "
            "http://user:password@host:port, with the password percent-encoded, or set NO_PROXY=*."
        )
    return proxy
