"""Who is told about the rival."""

import asyncio

import pytest

from bot.storage.preferences import claim_rival_tip
from bot.storage.races import save_race
from tests.support import screen
from tests.support.records import record
from tests.support.wire import ANN, BOB, CAT, until, until_quiet


def tips(wire):
    found = [one for one in wire.discord.world.messages.values() if "rival`" in screen.text(one.body)]
    assert all(one.private for one in found)
    return len(found)


async def win(wire, who, difficulty="medium", close=False):
    board = await wire.start_race(who, difficulty=difficulty)
    if close:
        race = next(iter(wire.bot.arena.sessions.values())).state.race
        await asyncio.sleep(0.8 * race.rival_time_ms() / 1000)
    await wire.solve(who, board, lambda: 0)
    await until_quiet()
    assert f"{who.name} wins" in screen.text(board.body)


async def test_an_easy_win_over_medium_brings_one_private_tip_ever(wire, crash):
    await win(wire, ANN, "easy")
    await win(wire, ANN, close=True)
    assert tips(wire) == 0
    await win(wire, ANN)
    assert tips(wire) == 1
    await crash()
    await win(wire, ANN)
    await win(wire, BOB, "rival")
    await win(wire, BOB)
    assert tips(wire) == 1
    await win(wire, CAT)
    assert tips(wire) == 2


@pytest.mark.both_databases
async def test_only_a_stored_racer_is_noted_and_only_once(database):
    await save_race(database, record(1, 11))
    assert not await claim_rival_tip(database, 12, race_id=1)
    claims = await asyncio.gather(*(claim_rival_tip(database, 11, race_id=1) for _ in range(2)))
    assert sorted(claims) == [False, True]


async def test_the_tip_waits_for_a_win_with_no_race_under_it(wire):
    board = await wire.start_race(ANN, difficulty="medium")
    await wire.solve(ANN, board, lambda: 0)
    await until(lambda: screen.button(board.body, "Rematch"))
    rematch = (await wire.press(ANN, board, "Rematch")).message
    await until(lambda: screen.is_racing(rematch.body))
    assert tips(wire) == 0
    await wire.solve(ANN, rematch, lambda: 0)
    await until_quiet()
    assert tips(wire) == 1
