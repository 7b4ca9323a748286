"""What Discord has shown as failed is not obeyed, and what it has not always is."""

import asyncio
import time

import discord
import pytest

from bot.demo.offline.world import Person
from bot.transport.sender import Sender
from tests.support import screen
from tests.support.wire import ANN, BOB, races_open, steps_by_token, until

MODERATOR = Person(9, "Mod", discord.Permissions(manage_guild=True).value)
MESSAGE = 4


async def race_command_held_for(wire, seconds):
    async with wire.discord.holding_events():
        command = asyncio.create_task(wire.discord.slash(ANN, wire.channels[0], "race"))
        await asyncio.sleep(seconds)
    await asyncio.sleep(1)
    return await command


async def test_a_void_that_failed_does_not_run_so_its_retry_voids_one_race(wire):
    for _ in range(2):
        board = await wire.start_race(ANN)
        await wire.solve(ANN, board)
        await wire.until_saved(board)
    async with wire.discord.holding_events():
        assert await wire.slash(MODERATOR, "race-admin void") is None
        await asyncio.sleep(9)
    await wire.slash(MODERATOR, "race-admin void")
    await asyncio.sleep(2)
    counted = await wire.database.fetch("SELECT counted FROM results WHERE user_id = 1 ORDER BY race_id")
    assert [bool(row[0]) for row in counted] == [True, False]


async def test_taps_that_failed_move_nobody(wire):
    board = await wire.start_race(ANN, difficulty="easy")
    async with wire.discord.holding_events():
        for arrow in screen.solution(board.body)[:2]:
            await wire.press(ANN, board, arrow)
        await asyncio.sleep(1)
    await asyncio.sleep(2)
    assert steps_by_token(board.body)["🦊"] == 0


@pytest.mark.parametrize("held", [3.3, 12])
async def test_the_first_event_after_a_start_is_dated_too(wire, held):
    await race_command_held_for(wire, held)
    assert not races_open()


@pytest.mark.parametrize("drift", [-20, 0, 20])
async def test_so_is_the_first_after_a_long_silence(wire, drift):
    await wire.slash(BOB, "help")
    await asyncio.sleep(900)
    wire.discord.world.clock_shift += drift
    await race_command_held_for(wire, 12)
    assert not races_open()
    assert (await wire.discord.slash(ANN, wire.channels[0], "race")).answer_type == MESSAGE


async def test_so_is_one_from_while_the_host_slept(wire, caplog):
    caplog.set_level("INFO")
    await wire.slash(BOB, "help")
    await wire.discord.gateway.ask_to_reconnect()
    await wire.discord.until_connected()
    async with wire.discord.holding_events():
        command = asyncio.create_task(wire.slash(ANN))
        await asyncio.sleep(0.2)
        # An hour passes for Discord, and none on the monotonic clock.
        wire.discord.world.clock_shift += 3600
        for interaction in wire.discord.world.interactions.values():
            interaction.sent_at -= 3600
    assert await command is None
    assert not races_open()
    assert "Ignored interaction" in caplog.text


async def test_the_hosts_time_of_day_plays_no_part(wire, monkeypatch):
    await wire.slash(BOB, "help")
    tomorrow = time.time() + 86400
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    assert (await wire.discord.slash(ANN, wire.channels[0], "race")).answer_type == MESSAGE


async def test_a_command_that_is_late_but_in_time_makes_a_public_live_board(wire):
    await wire.slash(BOB, "help")
    command = await race_command_held_for(wire, 2.4)
    [board] = command.follow_ups
    await until(lambda: screen.is_racing(board.body))
    assert command.message.deleted
    assert not board.private


@pytest.mark.parametrize("shift", [3600, -3600], ids=["a suspend", "ids that do not follow time"])
async def test_a_jump_in_discords_clock_locks_no_tap_out(wire, shift):
    board = await wire.start_race(ANN)
    wire.discord.world.clock_shift += shift
    await wire.solve(ANN, board)
    assert "🦊 Ann wins" in await wire.until_saved(board)


async def test_without_discords_time_its_acceptance_decides(wire, monkeypatch):
    async def no_answer(_sender):
        return False

    monkeypatch.setattr(Sender, "ask_the_time", no_answer)
    command = await race_command_held_for(wire, 0.2)
    assert command.answer_type != MESSAGE
    assert screen.button(command.follow_ups[0].body, "Join")


@pytest.mark.parametrize(("late_in", "given_back"), [(0, True), (2, False)], ids=["here", "elsewhere"])
async def test_a_daily_attempt_that_runs_out_after_a_lost_interaction_is_given_back(
    wire, late_in, given_back
):
    board = (await wire.press(ANN, await wire.slash(ANN, "daily"), "Start")).message
    await asyncio.sleep(5)
    async with wire.discord.holding_events():
        await wire.slash(BOB, "help", channel=late_in)
        await asyncio.sleep(9)
    await asyncio.sleep(605)
    assert ("You get your attempt back" in screen.text(board.body)) == given_back
