"""Nobody with a stake in a contested cup can cancel it, and an abandoned one frees its channel."""

import asyncio

import pytest

from bot.demo.offline.world import Person
from bot.repeats import REPEAT_WITHIN_S
from game.cup import ABANDONED_AFTER_S, CHECK_IN_WITHIN_S, HOST_AWAITED_S, PLAY_WITHIN_S
from tests.support import screen
from tests.support.cups import check_in, play_final, play_round, play_run, private_answer, shows, start_cup
from tests.support.people import MANAGER, answer, delete_data, told
from tests.support.wire import ANN, BOB, CAT

HAS_PLAYED = "You have played in this cup"
WARNING = "If nobody carries on by then, this cup ends"


async def cup_that_bob_leads(wire, host=ANN, rounds=2):
    board = await start_cup(wire, host, BOB, rounds=rounds)
    await play_round(wire, board, BOB, host)
    return board


async def confirm_cancel(wire, who, board):
    """Press the button of a question that was asked earlier, and return the answer's text."""
    tap = await wire.discord.click(who, board, f"cup:{board.origin.id}:confirm-cancel")
    await asyncio.sleep(1)
    return screen.text([tap.message, *tap.follow_ups][-1].body)


async def is_open(wire):
    return await wire.database.fetch("SELECT is_over FROM cups ORDER BY id LIMIT 1") == [(0,)]


@pytest.mark.parametrize(
    "loser", [ANN, Person(ANN.id, "Ann", MANAGER.permissions)], ids=["host", "moderator"]
)
async def test_a_host_who_is_losing_cannot_cancel(wire, loser):
    board = await cup_that_bob_leads(wire, loser)
    assert HAS_PLAYED in await answer(wire, loser, board, "Cancel")
    await asyncio.sleep(REPEAT_WITHIN_S)
    assert HAS_PLAYED in await confirm_cancel(wire, loser, board)
    assert not screen.button((await private_answer(wire, loser, board, "My rank")).body, "Cancel the cup")
    assert await is_open(wire)


async def test_a_host_who_missed_the_final_cannot_cancel_it(wire):
    board = await cup_that_bob_leads(wire, rounds=1)
    await check_in(wire, board, BOB)
    assert HAS_PLAYED in await confirm_cancel(wire, ANN, board)
    await play_final(wire, board, BOB)


@pytest.mark.parametrize("has_deleted", [False, True], ids=["with her runs", "back without them"])
async def test_an_entrant_cannot_take_over_a_contested_cup(wire, has_deleted):
    board = await start_cup(wire, ANN, BOB, CAT, rounds=2)
    await play_round(wire, board, BOB, CAT)
    if has_deleted:
        await delete_data(wire, CAT)
        await asyncio.sleep(1)
        await wire.discord.click(CAT, board, f"cup:{board.origin.id}:join")
    await asyncio.sleep(HOST_AWAITED_S + 200)
    assert ("Only the cup's host" if has_deleted else HAS_PLAYED) in await confirm_cancel(wire, CAT, board)
    assert await is_open(wire)


@pytest.mark.parametrize("organiser", [ANN, MANAGER], ids=["host", "moderator"])
async def test_whoever_only_organises_can_cancel_a_contested_cup(wire, organiser):
    board = await start_cup(wire, ANN, BOB, CAT, rounds=2)
    await play_round(wire, board, BOB, CAT)
    await wire.press(organiser, await private_answer(wire, organiser, board, "Cancel"), "Cancel the cup")
    await shows(board, "cancelled", within=3)


async def test_a_host_who_has_played_can_cancel_while_nobody_else_has_finished(wire):
    board = await start_cup(wire, ANN, BOB, rounds=2)
    await play_run(wire, ANN, board)
    await wire.press(ANN, await private_answer(wire, ANN, board, "Cancel"), "Cancel the cup")
    await shows(board, "cancelled", within=3)


@pytest.mark.both_databases
async def test_a_finish_that_is_stored_just_before_the_cancellation_prevents_it(wire):
    board = await start_cup(wire, ANN, BOB, rounds=2)
    await play_run(wire, ANN, board)
    await asyncio.sleep(1)
    async with wire.database.transaction() as transaction:  # the cup has yet to read this
        await transaction.execute("UPDATE cups SET contested = 1")
    assert HAS_PLAYED in await confirm_cancel(wire, ANN, board)
    assert await is_open(wire)


@pytest.mark.parametrize("rounds", [2, 1], ids=["in a round", "at the check-in"])
async def test_an_abandoned_cup_gets_one_last_call_and_then_frees_its_channel(wire, rounds):
    await cup_that_bob_leads(wire, rounds=rounds)
    await asyncio.sleep(ABANDONED_AFTER_S - 200)
    board = await wire.slash(ANN, "cup")
    assert WARNING not in screen.text(board.body)
    await shows(board, "Paused")
    await asyncio.sleep(300)
    board = await wire.slash(ANN, "cup")
    assert WARNING in screen.text(board.body)
    assert WARNING in screen.text((await private_answer(wire, BOB, board, "My rank")).body)
    await shows(board, "Nobody played on", within=max(PLAY_WITHIN_S, CHECK_IN_WITHIN_S) + 5)
    assert "Entered · 1 of" in await told(wire, ANN, "cup")


async def test_one_player_can_save_an_abandoned_cup_even_after_a_long_outage(wire, crash):
    await cup_that_bob_leads(wire)
    await asyncio.sleep(20)
    await crash()
    await asyncio.sleep(4 * ABANDONED_AFTER_S)
    board = await wire.slash(ANN, "cup")
    await asyncio.sleep(PLAY_WITHIN_S - 5)
    await play_run(wire, BOB, board, gap=1)  # it ends after the last call
    await check_in(wire, board, BOB)
    await play_final(wire, board, BOB)


async def test_a_cup_with_no_results_to_lose_still_waits_for_a_day(wire):
    await start_cup(wire, ANN, BOB)
    await asyncio.sleep(2 * ABANDONED_AFTER_S)
    await shows(await wire.slash(ANN, "cup"), "Paused")
