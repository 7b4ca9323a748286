"""The bot as a process of its own, for the benchmarks that can measure another version too.

BOT_PYTHON names the interpreter that the other version is installed in.
"""

import asyncio
from contextlib import asynccontextmanager

import psutil

START_WITHIN_S = 60


@asynccontextmanager
async def started_bot(wire, database_url, **settings):
    """Give the bot's process once it is connected and idle, and print any error that it logs."""
    # Without PYTHONSAFEPATH, any interpreter would import the bot of the current directory.
    environment = {"LOG_LEVEL": "error", "PYTHONSAFEPATH": "1", **settings}
    async with wire.bot_process(database_url, "run", **environment) as bot:
        printing = asyncio.create_task(_print_lines(bot.stdout))
        try:
            await asyncio.wait_for(wire.discord.until_connected(), START_WITHIN_S)
            await asyncio.sleep(3)
            yield psutil.Process(bot.pid)
        finally:
            printing.cancel()
            await asyncio.wait([printing])


def rss_mb(process):
    return process.memory_info().rss / 1e6


async def _print_lines(stream):
    async for line in stream:
        print(line.decode(), end="", flush=True)
