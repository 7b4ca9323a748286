"""One member cannot spoil the bot, a server or a cup for the rest."""

import asyncio

import pytest

from bot.demo.offline.world import Person
from bot.storage.cup_finals import begin_final
from game.cup import HOST_AWAITED_S
from tests.support import screen
from tests.support.cups import play_final, play_round, play_run, private_answer, shows, start_cup
from tests.support.people import MANAGER, answer, delete_data, told
from tests.support.setups import CHAMPION, furnish, set_up
from tests.support.wire import ANN, BOB, CAT, bot_on_the_wire, until_quiet

TOO_MANY = "only 3 races or cups open. Finish or end one first: <#"


@pytest.fixture
async def big(database_url):
    async with bot_on_the_wire(database_url, channels=20, per_server=20) as wire:
        yield wire


@pytest.mark.virtual_time
@pytest.mark.parametrize("opened", [["race"] * 3, ["cup"] * 3, ["cup", "race", "race"]], ids=" ".join)
async def test_a_person_has_three_races_and_cups_open_at_most(big, opened):
    first, *_ = [await big.slash(ANN, command, channel, rounds=5) for channel, command in enumerate(opened)]
    for command in "race", "cup":
        assert TOO_MANY in await told(big, ANN, command, channel=3)
    assert "Racers" in await told(big, BOB, "race", channel=3)
    assert "Start" in str((await big.slash(ANN, "daily", 4)).body)

    if opened[0] == "race":
        await big.confirm(ANN, first, "Stop")
    else:
        await big.press(ANN, await private_answer(big, ANN, first, "Cancel"), "Cancel the cup")
    assert "Entered" in await told(big, ANN, "cup", channel=5)


@pytest.mark.both_databases
async def test_the_limit_on_cups_outlasts_a_restart(wire, crash):
    for channel in 0, 1:
        await wire.slash(ANN, "cup", channel)
    await crash(max_open_per_person=2)
    assert "only 2 races or cups open" in await told(wire, ANN, "cup", channel=2)


@pytest.mark.virtual_time
async def test_opening_and_cancelling_cups_counts_against_the_limit_for_a_minute(database_url):
    async with bot_on_the_wire(database_url, settings={"max_opens_per_minute": 2}) as wire:
        for _ in range(2):
            board = await wire.slash(ANN, "cup")
            await wire.press(ANN, await private_answer(wire, ANN, board, "Cancel"), "Cancel the cup")
        assert "within a minute" in await told(wire, ANN, "cup")


async def test_an_entrant_takes_over_from_a_host_who_stays_away(wire):
    board = await wire.slash(ANN, "cup")
    await wire.press(BOB, board, "Join")
    await asyncio.sleep(HOST_AWAITED_S - 60)
    await wire.press(ANN, board, "Join")
    await asyncio.sleep(HOST_AWAITED_S - 60)
    assert "you can take over" in await answer(wire, BOB, board, "Start")
    await asyncio.sleep(60)
    assert "Only the cup's host" in await answer(wire, CAT, board, "Start")
    await wire.press(BOB, board, "Start")
    await shows(board, "Round 1 of", within=2)
    assert "Cancel this cup" in screen.text((await private_answer(wire, BOB, board, "Cancel")).body)
    assert "Only the cup's host" in await answer(wire, ANN, board, "Cancel")


async def test_entrants_start_a_cup_whose_host_has_deleted_their_data(wire):
    board = await wire.slash(ANN, "cup")
    for who in BOB, CAT:
        await wire.press(who, board, "Join")
    await delete_data(wire, ANN)
    assert "anyone who has joined can start it" in screen.text(board.body)
    await wire.press(CAT, board, "Start")
    await shows(board, "Round 1 of", within=2)


@pytest.mark.parametrize(
    "loser", [ANN, Person(ANN.id, "Ann", MANAGER.permissions)], ids=["host", "moderator"]
)
async def test_nobody_cancels_a_final_that_they_are_racing_in(wire, loser):
    board = await start_cup(wire, loser, BOB, rounds=1)
    asked_before = await private_answer(wire, loser, board, "Cancel")
    await play_round(wire, board, loser, BOB)
    await shows(board, "Check in")
    for who in loser, BOB:
        await wire.press(who, board, "Check in")
    await shows(board, "Ends")
    assert not screen.button((await wire.slash(loser, "cup")).body, "Cancel the cup")
    assert screen.button((await wire.slash(MANAGER, "cup")).body, "Cancel the cup")
    assert "You have played in this cup" in await answer(wire, loser, asked_before, "Cancel the cup")
    await play_final(wire, board, BOB, loser)


@pytest.mark.both_databases
async def test_a_cup_that_one_person_played_gives_no_title_and_no_role(wire):
    await furnish(wire)
    await set_up(wire, champion_role=CHAMPION)
    board = await start_cup(wire, ANN, BOB, rounds=1)
    anns = await play_run(wire, ANN, board)
    await wire.press(ANN, anns, "Check in")
    [(cup_id,)] = await wire.database.fetch("SELECT id FROM cups")
    assert not await begin_final(wire.database, cup_id, race_id=1, divisions={})
    await shows(board, "Fewer than two people finished")
    await until_quiet()
    assert wire.discord.world.servers[wire.channels[0].guild_id].holders == set()
    assert "Cups" not in await told(wire, ANN, "stats")
    assert "Entered · 1 of" in await told(wire, BOB, "cup")


async def test_a_loser_cannot_end_a_cup_by_deleting_their_data(wire):
    board = await start_cup(wire, ANN, BOB, rounds=1)
    await play_round(wire, board, ANN, BOB)
    await delete_data(wire, BOB)
    await wire.press(ANN, board, "Check in")
    await play_final(wire, board, ANN)


async def test_an_entrant_cannot_cancel_a_cup_that_is_moving_on_without_its_host(wire):
    board = await start_cup(wire, ANN, BOB, CAT, rounds=1)
    await delete_data(wire, ANN)
    assert "Only the cup's host" in await answer(wire, CAT, board, "Cancel")
    await play_round(wire, board, BOB, CAT)
    await shows(board, "Check in")
    await wire.press(BOB, board, "Check in")
    await shows(board, "Ends")
    assert not screen.button((await wire.slash(CAT, "cup")).body, "Cancel the cup")


@pytest.mark.parametrize("way_out", ["leaving", "a deleted channel", "deleting their data"])
async def test_what_a_person_can_no_longer_end_does_not_count_against_them(wire, crash, way_out):
    await crash(max_open_per_person=1)
    board = await wire.slash(ANN, "race" if way_out == "leaving" else "cup", rounds=5)
    if way_out == "leaving":
        await wire.press(BOB, board, "Join")
        await wire.confirm(ANN, board, "Leave")
    elif way_out == "a deleted channel":
        await wire.discord.servers.delete_channel(wire.channels[0])
    else:
        await delete_data(wire, ANN)
    await asyncio.sleep(1)
    assert await wire.database.fetch("SELECT id FROM cups WHERE is_over = 0") == []
    assert "Racers" in await told(wire, ANN, "race", channel=1)
