"""Plays the daily puzzle on the wire."""

import asyncio

from tests.support import screen
from tests.support.cups import private_answer, shows


async def play_daily(wire, who):
    board = await private_answer(wire, who, await wire.slash(who, "daily"), "Start")
    await shows(board, "Ends")
    arrows = screen.detour(board.body, extra_taps=0)
    for arrow in arrows:
        await wire.press(who, board, arrow)
        await asyncio.sleep(0.5)
    return arrows
