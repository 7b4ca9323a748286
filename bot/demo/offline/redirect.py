"""Points discord.py at an offline Discord.

`python -m bot.demo.offline.redirect PORT ARGS` is `treasure-race ARGS` against the one on that port.
"""

import runpy
import sys
from contextlib import AbstractContextManager

from yarl import URL

from bot.transport.library import addressing


def redirected(port: int) -> AbstractContextManager[None]:
    return addressing(f"http://127.0.0.1:{port}/api/v10", URL(f"ws://127.0.0.1:{port}/gateway"))


if __name__ == "__main__":
    with redirected(int(sys.argv.pop(1))):
        runpy.run_module("bot", run_name="__main__")
