"""Which race Rematch leads to, and what is left of a chain or a series after a kill."""

import asyncio

import pytest

from tests.support import screen
from tests.support.people import answer
from tests.support.wire import ANN, BOB, CAT, until, until_quiet


async def won_by(wire, winner, *others):
    board = await wire.start_race(winner, *others, difficulty="easy")
    await asyncio.gather(wire.solve(winner, board, lambda: 0.3), *(wire.solve(one, board) for one in others))
    await until_quiet()
    return board


async def rematch(wire, who, result):
    return (await wire.press(who, result, "Rematch")).message


@pytest.mark.parametrize("opened_with", ["/race", "another result"])
async def test_rematch_seats_nobody_in_another_race(wire, opened_with):
    old = await won_by(wire, ANN)
    newer = await won_by(wire, BOB, CAT)
    lobby = await (wire.slash(BOB) if opened_with == "/race" else rematch(wire, BOB, newer))
    await asyncio.sleep(1)
    assert f"/{lobby.id}" in await answer(wire, ANN, old, "Rematch")
    await asyncio.sleep(2)
    assert "Ann" not in screen.text(lobby.body)


@pytest.mark.both_databases
@pytest.mark.parametrize("killed_in", ["the lobby", "the race"])
async def test_a_kill_before_a_rematch_is_stored_keeps_the_tally(wire, crash, killed_in):
    lobby = await rematch(wire, ANN, await won_by(wire, ANN, BOB))
    if killed_in == "the race":
        await wire.press(BOB, lobby, "Join")
        await until(lambda: screen.is_racing(lobby.body))
    await crash()
    await wire.press(BOB, lobby, "Leave")
    again = await rematch(wire, ANN, lobby)
    assert "Ann · host · 1 win\n⏳ Waiting for Bob" in screen.text(again.body)
    await wire.press(BOB, lobby, "Rematch")
    await until(lambda: screen.is_racing(again.body), within=6)


@pytest.mark.both_databases
async def test_a_round_that_a_kill_cut_short_still_scores_for_beating_the_agent(wire, crash):
    board = await wire.start_race(ANN, BOB, rounds=2, difficulty="easy")
    await wire.solve(ANN, board, lambda: 0.3)
    await asyncio.sleep(1)
    await crash()
    await wire.press(BOB, board, "up")
    assert "Ann · **3 points**" in screen.text(board.body)


@pytest.mark.both_databases
async def test_a_tally_names_whoever_has_left_their_animal_to_another(wire):
    board = await rematch(wire, BOB, await won_by(wire, ANN))
    await wire.press(BOB, board, "Start")
    await until(lambda: screen.is_racing(board.body))
    await wire.solve(BOB, board, lambda: 0.3)
    result = await wire.until_saved(board)
    assert "🥇 🐸 Bob" in result
    assert "Wins so far: Ann 1 · 🐸 1" in result
