"""What has ended is freed at once. The collector passes so rarely that cycles would pile up."""

import asyncio
import gc
import logging
from collections import Counter

import pytest

from bot.demo.offline.conditions import Fault, Limit
from tests.support.cups import play_final, private_answer, shows, start_final
from tests.support.hunts import play_hunt, start_hunt
from tests.support.wire import ANN, BOB, until_quiet

CARDS_EXPIRE_S = 25 * 60
"""A cup's cards follow its results for as long as their tokens last, and keep some of the cup until then."""


async def race(wire, **options):
    board = await wire.start_race(ANN, BOB, **options)
    await asyncio.gather(wire.solve(ANN, board), wire.solve(BOB, board))
    await wire.until_saved(board)
    return board


async def rematch(wire):
    board = (await wire.press(ANN, await race(wire), "rematch")).message
    await wire.press(BOB, board, "Join")
    await wire.until_saved(board)


async def series(wire):
    await wire.start_race(ANN, BOB, rounds=3)


async def own_board_opened_twice(wire):
    board = await wire.start_race(ANN, BOB, difficulty="easy")
    await private_answer(wire, ANN, board, "board")
    await asyncio.sleep(3)
    await private_answer(wire, ANN, board, "board")


async def abandoned_lobby(wire):
    await wire.slash(ANN)


async def stopped_race(wire):
    await wire.confirm(ANN, await wire.start_race(ANN), "Stop")


async def race_with_failing_requests(wire):
    wire.conditions.faults += [Fault("edit", status=502), Fault("edit", stall=5), Fault("answer", status=503)]
    await race(wire)


async def refused_race(wire):
    await wire.slash(ANN)
    assert (await wire.slash(BOB)).private
    wire.bot.arena.admission.closing = True
    assert (await wire.slash(BOB, channel=1)).private


async def daily(wire):
    board = await private_answer(wire, ANN, await wire.slash(ANN, "daily"), "Start")
    await shows(board, "Ends")
    await wire.solve(ANN, board)


async def challenge(wire):
    board = await private_answer(wire, ANN, await wire.slash(ANN, "challenge"), "play")
    await shows(board, "Ends")
    await wire.solve(ANN, board)


async def cup(wire):
    await play_final(wire, await start_final(wire, ANN, BOB), ANN, BOB)
    await asyncio.sleep(CARDS_EXPIRE_S)


async def cancelled_cup(wire):
    lobby = await wire.slash(ANN, "cup")
    question = await private_answer(wire, ANN, lobby, "Cancel")
    wire.conditions.faults.append(Fault("answer", stall=2))  # so that her card arrives after the cup's end
    await wire.press(ANN, question, "Cancel the cup")
    await asyncio.sleep(CARDS_EXPIRE_S)


async def hunt(wire):
    await play_hunt(wire, ANN, BOB, difficulty="hard")


async def hunt_whose_turns_are_never_shown(wire):
    await start_hunt(wire, ANN)
    wire.conditions.hidden_limit = Limit(0, 3600)


async def looking_things_up(wire):
    for command in "help", "stats", "leaderboard":
        await wire.slash(ANN, command)


@pytest.fixture
def garbage():
    """Count what only the collector could free, of the bot's own objects and discord.py's."""

    def count():
        gc.collect()
        kinds = Counter(f"{type(one).__module__}.{type(one).__name__}" for one in gc.garbage)
        return {kind: n for kind, n in kinds.items() if kind.startswith(("bot.", "game.", "discord."))}

    logging.disable()  # a captured record keeps its exception's frames, and so would hide their cycles
    gc.collect()
    gc.freeze()  # a library's cache may hold an earlier test's whole bot, and let go of it during this one
    gc.set_debug(gc.DEBUG_SAVEALL)
    yield count
    logging.disable(logging.NOTSET)
    gc.set_debug(0)
    gc.garbage.clear()


@pytest.mark.parametrize(
    "play",
    [
        race,
        rematch,
        series,
        own_board_opened_twice,
        abandoned_lobby,
        stopped_race,
        race_with_failing_requests,
        refused_race,
        daily,
        challenge,
        hunt,
        hunt_whose_turns_are_never_shown,
        cup,
        cancelled_cup,
        looking_things_up,
    ],
)
async def test_what_has_ended_leaves_no_cycles(wire, garbage, play):
    await play(wire)
    await until_quiet(within=1000)
    await asyncio.sleep(30)
    assert garbage() == {}
