"""Points discord.py at an offline Discord.

`python -m bot.demo.offline.redirect PORT ARGS` is `treasure-race ARGS` against the one on that port.
"""

import runpy
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL


@contextmanager
def redirected(port: int) -> Iterator[None]:
    real = Route.BASE, DiscordWebSocket.DEFAULT_GATEWAY
    Route.BASE = f"http://127.0.0.1:{port}/api/v10"
    DiscordWebSocket.DEFAULT_GATEWAY = URL(f"ws://127.0.0.1:{port}/gateway")
    try:
        yield
    finally:
        Route.BASE, DiscordWebSocket.DEFAULT_GATEWAY = real


if __name__ == "__main__":
    with redirected(int(sys.argv.pop(1))):
        runpy.run_module("bot", run_name="__main__")
