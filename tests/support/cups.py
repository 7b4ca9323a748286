"""Simulated people who play a cup on the offline Discord."""

import asyncio
from unittest.mock import AsyncMock

from game.cave.course import CaveCourse
from game.course import Controls, RivalMove
from game.modes import MODES
from game.race import Race, Rival
from tests.support import screen
from tests.support.wire import until

SHORT_CAVE = "A" + "x" * 10 + "e"


def use_short_caves(monkeypatch):
    async def short_cave(_venue, description):
        rival = description.rival or Rival([RivalMove(200_000, "wait")])
        return Race(CaveCourse(SHORT_CAVE, 0), Controls.STEP, MODES["cave"].limits, rival)

    monkeypatch.setattr("bot.racing.race_setup.RaceSetup.prepare", short_cave)
    monkeypatch.setattr("bot.workers.Worker.run", AsyncMock(return_value=(SHORT_CAVE, 0)))


async def shows(message, text, within=120):
    try:
        await until(lambda: text in screen.text(message.body), within, poll=0.2)
    except TimeoutError as error:
        error.add_note(f"The message shows:\n{screen.text(message.body)}")
        raise


async def start_cup(wire, host, *guests, **options):
    board = await wire.slash(host, "cup", **options)
    for guest in guests:
        await wire.press(guest, board, "Join")
    await wire.press(host, board, "Start")
    await shows(board, "Round 1 of")
    return board


async def private_answer(wire, who, message, name):
    """The private message that a press brings, as its answer or as a follow-up."""
    tap = await wire.press(who, message, name)

    def brought():
        return next(
            (one for one in wire.discord.world.messages.values() if one.origin is tap and one.private), None
        )

    await until(brought, within=5)
    return brought()


def public_messages(wire):
    return [message for message in wire.discord.world.messages.values() if not message.private]


async def press_play(wire, who, message):
    """The board that Play brings. A private card turns into it."""
    if not message.private:
        return await private_answer(wire, who, message, "play")
    await wire.press(who, message, "play")
    await until(lambda: screen.button(message.body, "up"), within=10)
    return message


async def play_run(wire, who, board, gap=0.3):
    own = await press_play(wire, who, board)
    await wire.solve(who, own, lambda: gap)
    return own


async def play_round(wire, board, *people):
    """They take longer in the order given. Returns their boards."""
    await shows(board, "Last call")
    return await asyncio.gather(*(play_run(wire, who, board, 0.3 + 0.1 * n) for n, who in enumerate(people)))


async def start_final(wire, *people, **options):
    """The public message, once the course is on it, after a single round."""
    board = await start_cup(wire, *people, rounds=1, **options)
    await play_round(wire, board, *people)
    await check_in(wire, board, *people)
    return board


async def check_in(wire, board, *people):
    await shows(board, "Check in")
    for who in people:
        await wire.press(who, board, "Check in")
    await shows(board, "Ends")


async def play_final(wire, board, *people):
    await shows(board, "Ends")
    await asyncio.gather(*(wire.solve(who, board, lambda n=n: 0.3 + 0.1 * n) for n, who in enumerate(people)))
    await shows(board, "wins the cup")
