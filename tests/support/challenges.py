"""Simulated people who set and run challenges on the offline Discord."""

import asyncio
import re

from tests.support import screen
from tests.support.cups import private_answer, shows
from tests.support.wire import ANN, until

HOOK = b"...\n##.\n...\n.##\n..."
GONE = "This challenge was removed"


async def from_file(wire, content, who=ANN, **options):
    card = await wire.slash(who, "challenge", file=wire.discord.upload("level.txt", content), **options)
    await until(lambda: not card.thinking)
    return card


async def begin(wire, who, message, button="play"):
    board = await private_answer(wire, who, message, button)
    await shows(board, "Ends")
    return board


async def run(wire, who, message, gap=0.5, button="play"):
    board = await begin(wire, who, message, button)
    await wire.solve(who, board, lambda: gap)
    await shows(board, "Best times", within=3)
    await asyncio.sleep(1)
    return board


def times(message):
    return re.findall(r"(?m)^\S+ (\w+) · \*\*[\d.]+ s\*\*( ☝️)?", screen.text(message.body))
