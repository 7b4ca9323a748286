"""Every screen of a race or an event gives the same order and the same score."""

import asyncio
import re
from dataclasses import replace

import pytest

from benchmarks.cave_baseline import NearestSafeGem
from bot.models.placings import placings
from bot.storage.races import event_wins, load_race, save_race
from game.modes import RaceSettings, prepare_race
from game.race import Outcome
from tests.support import screen
from tests.support.cups import private_answer, shows, start_final
from tests.support.people import answer, told
from tests.support.records import GUILD, record, record_of, with_header
from tests.support.wire import ANN, BOB, CAT, until_quiet


def standings(text):
    """Each racer's line, without what only some screens add to it."""
    return re.findall(r"^(?:🥇|🥈|🥉|`#\d`|➖) \S \w+ · [^·\n]*[^·\s]", text, re.MULTILINE)


async def three_screens(wire, board):
    result = await wire.until_saved(board)
    behind = [await private_answer(wire, ANN, board, button) for button in ("Details", "Replay")]
    await shows(behind[1], "➖")
    return [standings(text) for text in (result, *(screen.text(message.body) for message in behind))]


async def test_the_result_details_and_replay_order_the_unfinished_alike(wire):
    board = await wire.start_race(ANN, BOB, CAT)
    route = screen.solution(board.body)
    for who, taps in (ANN, 5), (BOB, 1), (CAT, 3):
        for arrow in route[:taps]:
            await wire.press(who, board, arrow)
    await wire.confirm(ANN, board, "Leave")
    result, details, replay = await three_screens(wire, board)
    assert result == details == replay
    assert [line.split()[2] for line in result] == ["Agent", "Cat", "Bob", "Ann"]
    assert result[-1].endswith("Ann · left")


async def test_they_agree_on_racers_who_are_level_and_on_who_stopped(wire):
    await save_race(wire.database, record(1, ANN.id, BOB.id, CAT.id, guild_id=wire.channels[0].guild_id))
    board = await wire.start_race(ANN, CAT, BOB)
    await wire.confirm(ANN, board, "Stop")
    result, details, replay = await three_screens(wire, board)
    assert result == details == replay
    assert [line for line in result if "Agent" not in line] == [
        "➖ 🐙 Cat · 0%",
        "➖ 🐸 Bob · 0%",
        "➖ 🦊 Ann · stopped",
    ]


async def test_an_old_caves_best_racer_is_the_one_with_the_most_gems(database):
    race = prepare_race(RaceSettings("cave", "easy"), seed=1)
    race.join(ANN.id, "Ann")
    digger = race.join(BOB.id, "Bob")
    while digger.run.cave.gems < 2:
        race.play(digger, NearestSafeGem().act(digger.run.cave), 1)
    race.end(Outcome.TIME_UP)
    await save_race(database, record_of(race, RaceSettings("cave", "easy"), seed=1))
    async with database.transaction() as transaction:
        await transaction.execute("UPDATE results SET standing = 0")  # as the last release stored it
    best = placings(await load_race(database, GUILD, 1))[0]
    assert (best.racer.name, best.run.cave.gems) == ("Bob", 2)


async def test_a_podium_and_its_details_agree_when_the_closest_are_level(wire):
    await save_race(wire.database, record(1, BOB.id, ANN.id, guild_id=wire.channels[0].guild_id))
    board = await start_final(wire, ANN, BOB)
    for who in BOB, ANN:
        await wire.press(who, board, screen.solution(board.body)[0])
    await shows(board, "🐸 Ann wins the cup")
    assert re.findall("Ann|Bob", await answer(wire, CAT, board, "Details")) == ["Ann", "Bob"]


async def test_the_tally_has_an_agents_win_without_a_tap_and_outlasts_a_called_off_rematch(wire):
    board = await wire.start_race(ANN)
    assert "Agent wins" in await wire.until_saved(board)
    lobby = (await wire.press(ANN, board, "Rematch")).message
    await shows(lobby, "Get ready")
    await wire.confirm(ANN, lobby, "Stop")
    await shows(lobby, "called off")
    board = (await wire.press(ANN, lobby, "Rematch")).message
    await shows(board, "Ends")
    await wire.solve(ANN, board, lambda: 0.2)
    assert "Wins so far: 🦊 1 · 🤖 1" in await wire.until_saved(board)
    assert "1 win, 1 loss" in await told(wire, ANN, "stats")


async def test_a_series_that_everyone_leaves_crowns_nobody(wire):
    board = await wire.start_race(ANN, BOB, rounds=5, difficulty="easy")
    await asyncio.gather(wire.solve(ANN, board, lambda: 0.2), wire.solve(BOB, board))
    await shows(board, "2/5")
    await shows(board, "Ends")
    for who in ANN, BOB:
        await wire.confirm(who, board, "Leave")
    await until_quiet()
    assert screen.text(board.body).startswith("The series ended early\n🥇 🦊 Ann")


@pytest.mark.both_databases
async def test_a_chains_tally_is_summed_by_the_database_with_each_racers_latest_seat(database):
    for race_id, finishers in enumerate([(11, 12), (11, 12), (12, 13, 11)], 1):
        await save_race(database, with_header(record(race_id, *finishers), event_id=1))
    await save_race(database, replace(record(4, 13), outcome=None))
    tally = await event_wins(database, GUILD, 1)
    assert [(one.user_id, one.wins) for one in tally] == [
        (11, 2),
        (12, 1),
        (13, 0),
    ]
    assert await event_wins(database, GUILD + 1, 1) == ()
