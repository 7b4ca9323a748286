"""A stop, a restart or a full bot costs nobody their cup."""

import asyncio

import pytest

from game.cup import LAPSES_AFTER_S, PLAY_WITHIN_S
from tests.support import screen
from tests.support.cups import play_final, play_round, play_run, private_answer, shows, start_cup, start_final
from tests.support.people import told
from tests.support.wire import ANN, BOB, CAT, bot_on_the_wire


async def test_a_final_that_is_won_during_a_graceful_stop_shows_its_podium(wire):
    board = await start_final(wire, ANN, BOB)
    await asyncio.gather(
        wire.bot.arena.wind_down(grace=20), wire.solve(ANN, board, lambda: 0.3), wire.solve(BOB, board)
    )
    await wire.bot.arena.interrupt_all()
    assert "Ann wins the cup" in screen.text(board.body)


async def test_a_run_that_ends_during_a_graceful_stop_reaches_the_cups_message(wire):
    board = await start_cup(wire, ANN, BOB)
    own = await private_answer(wire, ANN, board, "Play")
    await asyncio.gather(wire.bot.arena.wind_down(grace=20), wire.solve(ANN, own))
    await wire.bot.arena.interrupt_all()
    assert "1 of 2 done · 0 racing" in screen.text(board.body)


async def test_a_cup_that_is_refused_while_the_bot_is_closing_is_not_stored(wire):
    await wire.bot.arena.wind_down(grace=20)
    assert "about to restart" in await told(wire, ANN, "cup")
    assert await wire.database.fetch("SELECT id FROM cups") == []


async def test_a_check_in_outlasts_a_restart(wire, crash):
    board = await start_cup(wire, ANN, BOB, rounds=1)
    anns, bobs = await play_round(wire, board, ANN, BOB)
    await wire.press(ANN, anns, "Check in")
    await crash()
    await wire.press(BOB, bobs, "Check in")
    await asyncio.sleep(1)
    board = [message for message in wire.frames if not message.private][-1]
    assert "Finalists\n🦊 Ann\n🐸 Bob" in screen.text(board.body)
    await play_final(wire, board, ANN, BOB)


async def test_a_final_needs_no_tap_of_its_own(wire, crash):
    board = await start_cup(wire, ANN, BOB, rounds=1)
    anns, _ = await play_round(wire, board, ANN, BOB)
    await wire.press(ANN, anns, "Check in")
    await crash()
    board = await wire.slash(CAT, "cup")
    await play_final(wire, board, ANN)


@pytest.mark.virtual_time
async def test_a_round_waits_for_someone_whom_the_bot_had_no_room_for(database_url):
    async with bot_on_the_wire(database_url, settings={"max_races": 1}) as wire:
        board = await start_cup(wire, ANN, BOB)
        await play_run(wire, ANN, board)
        await wire.start_race(CAT, channel=1)
        assert "Try again in a minute" in screen.text((await private_answer(wire, BOB, board, "Play")).body)
        await asyncio.sleep(PLAY_WITHIN_S + 30)
        assert "Round 1 of 3" in screen.text(board.body)
        await play_run(wire, BOB, board)
        await shows(board, "Round 1 is over", within=2)


@pytest.mark.virtual_time
async def test_a_round_waits_for_a_latecomer_whom_the_bot_had_no_room_for(database_url):
    async with bot_on_the_wire(database_url, settings={"max_races": 1}) as wire:
        board = await start_cup(wire, ANN, BOB)
        for who in ANN, BOB:
            await play_run(wire, who, board)
        await shows(board, "Round 2 of")
        await play_run(wire, ANN, board)
        bobs = await private_answer(wire, BOB, board, "Play")
        assert "at its limit" in screen.text((await private_answer(wire, CAT, board, "Play")).body)
        await wire.solve(BOB, bobs)
        await asyncio.sleep(60)
        assert "Round 2 of" in screen.text(board.body)


@pytest.mark.both_databases
async def test_coming_back_to_an_abandoned_cup_does_not_keep_it_from_lapsing(rare_jobs, sim):
    board = await sim.slash(sim.ann, "cup")
    await sim.press(sim.bob, board, "Join")
    await sim.press(sim.ann, board, "Start")
    for _ in range(2):
        await sim.wait(0.4 * LAPSES_AFTER_S)
        assert "Round 1 of 3" in (await sim.slash(sim.bob, "cup")).text
    await sim.wait(0.4 * LAPSES_AFTER_S)
    assert "Entered · 1 of" in (await sim.slash(sim.bob, "cup")).text
