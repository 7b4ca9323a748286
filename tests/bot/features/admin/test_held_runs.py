"""What moderators and runners are told of a run that was too quick to count."""

import asyncio

import pytest

from bot.demo.offline.conditions import Conditions
from bot.demo.offline.world import Channel, ChannelKind
from tests.support import screen
from tests.support.cups import private_answer, shows, start_cup
from tests.support.people import MANAGER, admin, delete_data, told
from tests.support.wire import ANN, BOB, bot_on_the_wire, until, until_quiet

pytestmark = pytest.mark.human_pace


@pytest.fixture
async def wire(database_url):
    async with bot_on_the_wire(database_url, Conditions(delay=(0.01, 0.02), user_installs=True)) as running:
        yield running


async def race_with_ann_held(wire, *others):
    board = await wire.start_race(ANN, *others, difficulty="easy")
    await asyncio.gather(wire.solve(ANN, board, lambda: 0.1), *(wire.solve(one, board) for one in others))
    await until_quiet()


async def labels(wire, command):
    listed = await wire.discord.autocomplete(MANAGER, wire.channels[0], f"race-admin {command}", "race", "")
    return [choice["name"].partition(" · ")[0] for choice in listed.choices]


async def restored(wire, **options):
    return screen.text((await admin(wire, "restore", **options)).body)


@pytest.mark.both_databases
async def test_a_race_goes_by_its_held_runner_only_where_picking_it_counts_that_run(wire):
    await race_with_ann_held(wire, BOB)
    assert (await labels(wire, "void"), await labels(wire, "restore")) == (["Bob"], ["⚡ Ann"])
    await admin(wire, "void")
    assert await labels(wire, "restore") == ["Bob"]


@pytest.mark.both_databases
async def test_undoing_a_void_says_that_a_run_is_still_held_and_a_bare_restore_then_counts_it(wire):
    await race_with_ann_held(wire, BOB)
    await admin(wire, "void")
    ruling = await restored(wire)
    assert "restore this race once more" in ruling
    assert "⚡ 🦊 Ann · not counted" in ruling
    assert "Ann" not in await told(wire, BOB, "leaderboard", difficulty="easy")
    assert "⚡" not in await restored(wire)
    assert "🥇 Ann" in await told(wire, BOB, "leaderboard", difficulty="easy")


@pytest.mark.both_databases
async def test_restoring_a_void_race_of_one_counts_its_held_run(wire):
    await race_with_ann_held(wire)
    await admin(wire, "void")
    assert await labels(wire, "restore") == ["⚡ Ann"]
    assert "🥇 🦊 Ann" in await restored(wire)
    assert "🥇 Ann" in await told(wire, BOB, "leaderboard", difficulty="easy")


@pytest.mark.both_databases
async def test_restoring_a_void_daily_counts_its_held_run(wire):
    board = (await wire.press(ANN, await wire.slash(ANN, "daily"), "play")).message
    await shows(board, "Ends")
    await wire.solve(ANN, board, lambda: 0.1)
    await until_quiet()
    await admin(wire, "void", daily_of=ANN)
    await admin(wire, "restore", daily_of=ANN)
    assert "🥇 Ann" in await told(wire, BOB, "leaderboard", board="daily")


@pytest.mark.parametrize("command", ["race", "daily", "challenge", "cup"])
@pytest.mark.parametrize("in_server", [True, False], ids=["server", "chat"])
async def test_a_moderator_is_promised_only_where_there_is_one(wire, command, in_server):
    if not in_server:
        wire.channels = [Channel(11 << 22, kind=ChannelKind.GROUP_DM)]
    if command == "race":
        await race_with_ann_held(wire)
    else:
        card = await (start_cup(wire, ANN, BOB) if command == "cup" else wire.slash(ANN, command))
        await until(lambda: screen.button(card.body, "play"))
        if command == "daily":
            board = (await wire.press(ANN, card, "play")).message
        else:
            board = await private_answer(wire, ANN, card, "play")
        await shows(board, "Ends")
        await wire.solve(ANN, board, lambda: 0.1)
    await asyncio.sleep(5)
    shown = (screen.text(frame.body) for frames in wire.frames.values() for frame in frames)
    assert {"moderator" in text for text in shown if "too quick to count" in text} == {in_server}


@pytest.mark.both_databases
async def test_the_void_list_calls_a_deleted_winner_what_the_result_does(wire):
    board = await wire.start_race(ANN, BOB, difficulty="easy")
    await asyncio.gather(wire.solve(ANN, board, lambda: 0.3), wire.solve(BOB, board))
    await until_quiet()
    await delete_data(wire, ANN)
    assert await labels(wire, "void") == ["Deleted user"]
