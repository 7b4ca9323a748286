"""A deletion, a ban, a hiding or a run that is too quick lowers nobody else, and spares no defeat."""

import asyncio
import re

import pytest

from bot.demo.offline.world import Person
from bot.storage.cup_finals import latest_champion
from game.maze.layout import Direction
from tests.support import screen
from tests.support.cups import (
    check_in,
    play_final,
    play_round,
    play_run,
    private_answer,
    shows,
    start_cup,
    start_final,
)
from tests.support.league import stored_cups
from tests.support.people import MANAGER, admin, answer, delete_data, tables_holding, told
from tests.support.wire import ANN, BOB, CAT, until, until_quiet

pytestmark = [pytest.mark.human_pace, pytest.mark.both_databases]
DAN = Person(4, "Dan")
QUICK = 0.1


@pytest.fixture(autouse=True)
def close_by(wire):
    wire.conditions.delay = (0.01, 0.02)


async def ban(wire, who):
    await admin(wire, "ban", member=who)


async def hide(wire, who):
    await admin(wire, "hide", member=who)


async def season(wire):
    return await told(wire, MANAGER, "leaderboard", board="season")


async def cup_won_in_order(wire, *people):
    order = [one.id for one in people]
    return await stored_cups(wire, people, lambda user_id, _round: 300 + 10 * order.index(user_id)).play(1)


async def rating(wire, who):
    found = re.search(r"Rating: \*\*(\d+)", await told(wire, who, "stats"))
    return found and int(found[1])


def a_wall_at_the_start(board):
    """The way in which a tap moves nobody."""
    maze = screen.maze(board.body)
    return next(way.value for way in Direction if way not in maze.exits(maze.start))


@pytest.mark.parametrize("removals", [[delete_data], [ban], [hide], [ban, delete_data], [hide, delete_data]])
async def test_a_season_keeps_its_champion_when_someone_whom_they_beat_goes(wire, removals):
    for _ in range(2):
        await cup_won_in_order(wire, ANN, CAT)
    await cup_won_in_order(wire, BOB, DAN, Person(5, "Eve"))
    for number in range(5):
        await cup_won_in_order(wire, Person(20 + number, "Guest"), Person(30 + number, "Guest"))
    table = "Champion of season 1: **Ann**\nMost points\n🥇 Ann · **4 points**\n🥈 Bob · **3 points**"
    assert table in await season(wire)

    for remove in removals:
        await remove(wire, CAT)
    assert table in await season(wire)
    await wire.database.fetch("UPDATE cups SET placed = 0 RETURNING 1")  # as a moderator's correction does
    assert table in await season(wire)
    assert "Cat" not in await season(wire)


async def test_a_deleted_champion_keeps_the_title_from_the_runner_up_and_is_on_no_other_board(wire):
    podium = await start_final(wire, ANN, BOB)
    await play_final(wire, podium, ANN, BOB)
    before = await told(wire, BOB, "stats")
    await delete_data(wire, ANN)

    assert await told(wire, BOB, "stats") == before
    assert "Best place: #2" in before
    await shows(podium, "Deleted user wins the cup!", within=20)
    assert "🥇 Deleted user · **2 points**\n🥈 Bob · **1 point**" in await season(wire)
    assert "Nobody is on this board" in await told(wire, BOB, "leaderboard", board="cups")
    assert "Overall: **#2 of 2**" in screen.text((await private_answer(wire, BOB, podium, "card")).body)
    assert await tables_holding(wire.database, ANN) == set()
    assert await latest_champion(wire.database, wire.channels[0].guild_id) is None  # who would get the role
    seats = "SELECT DISTINCT name, taps, inputs FROM results WHERE user_id < 0"
    assert await wire.database.fetch(seats) == [("", 0, "[]")]

    page = await wire.slash(MANAGER, "leaderboard", board="season")
    sent = (await wire.press(MANAGER, page, "CSV")).message
    await until(lambda: sent.files)
    assert b"1,Deleted user,,2,1,1" in sent.files["season-1.csv"]


async def test_whoever_came_closest_in_a_final_keeps_the_title_without_their_taps(wire):
    podium = await start_final(wire, BOB, ANN)
    route = screen.solution(podium.body)
    for who, taps in (BOB, 1), (ANN, 3):
        for way in route[:taps]:
            await wire.press(who, podium, way)
    await shows(podium, "Ann wins the cup", within=300)
    await wire.database.fetch("UPDATE results SET standing = 0 RETURNING 1")  # as format 10 left it
    await delete_data(wire, ANN)
    await ban(wire, BOB)
    await admin(wire, "unban", member=BOB)
    await wire.database.fetch("UPDATE cups SET placed = 0 RETURNING 1")

    assert "0 won\nBest place: #2" in await told(wire, BOB, "stats")
    details = await answer(wire, BOB, podium, "Details")
    assert re.search(r"Deleted user · did not finish\n➖ . Bob · \d+%", details)


@pytest.mark.parametrize("remove", [delete_data, ban])
async def test_an_open_cup_keeps_the_points_and_waits_for_nobody_who_has_gone(wire, remove):
    board = await start_cup(wire, ANN, BOB, CAT, rounds=2)
    await play_round(wire, board, ANN, BOB, CAT)
    await remove(wire, CAT)
    await shows(board, "Round 2 of 2")
    assert "🥇 Ann · **3 points**\n🥈 Bob · **2 points**" in screen.text(board.body)
    assert "Cat" not in screen.text(board.body)
    await play_round(wire, board, ANN, BOB)
    await shows(board, "Check in", within=5)
    async with asyncio.timeout(25):
        await check_in(wire, board, ANN, BOB)
    await play_final(wire, board, ANN, BOB)
    await asyncio.sleep(3)
    assert await wire.database.fetch("SELECT phase FROM cups") == [("won",)]
    assert "🥇 Ann · **3 points**\n🥈 Bob · **2 points**" in await season(wire)


async def test_a_ban_passes_a_division_on_and_an_unban_gives_it_back(wire):
    people = [Person(20 + number, f"Guest {number}") for number in range(8)]
    await cup_won_in_order(wire, *people, ANN, BOB)
    before = await told(wire, BOB, "stats")
    assert "Best place: #10 · Divisions won: 0" in before
    await ban(wire, ANN)
    assert "Best place: #9 · Divisions won: 1\nSeason 1: **#9** · 1 point" in await told(wire, BOB, "stats")
    await admin(wire, "unban", member=ANN)
    assert await told(wire, BOB, "stats") == before


async def test_someone_whose_only_run_was_too_quick_is_still_in_the_cups_field(wire):
    board = await start_cup(wire, ANN, BOB, CAT, rounds=1)
    await asyncio.gather(play_run(wire, CAT, board, gap=QUICK), play_round(wire, board, ANN, BOB))
    await check_in(wire, board, ANN, BOB)
    await play_final(wire, board, ANN, BOB)
    assert "🥇 Ann · **3 points**\n🥈 Bob · **2 points**\nManager" in await season(wire)


async def test_a_hiding_outlasts_a_deletion_until_a_moderator_lifts_it(wire):
    await cup_won_in_order(wire, ANN, BOB)
    await hide(wire, ANN)
    await delete_data(wire, ANN)
    assert "🥇 Bob" in await season(wire)
    assert await wire.database.fetch("SELECT name FROM members WHERE user_id = $1", ANN.id) == [("",)]
    await admin(wire, "unhide", member=ANN)
    assert await tables_holding(wire.database, ANN) == set()

    await hide(wire, ANN)
    await delete_data(wire, ANN)
    board = await wire.start_race(ANN)
    await wire.solve(ANN, board)
    await wire.until_saved(board)
    assert "Ann" not in await told(wire, BOB, "leaderboard")
    await admin(wire, "unhide", member=ANN)
    assert "🥇 Ann" in await told(wire, BOB, "leaderboard")


async def test_the_last_of_three_keeps_her_defeat_when_her_run_is_held(wire):
    board = await wire.start_race(ANN, BOB, CAT, difficulty="easy")
    route = screen.solution(board.body)
    wall = a_wall_at_the_start(board)
    await asyncio.gather(wire.solve(ANN, board, lambda: 0.25), wire.solve(BOB, board, lambda: 0.3))
    await asyncio.sleep(0.2)
    assert await rating(wire, BOB) == 1062
    for way in [wall] * 60 + route:
        await wire.press(CAT, board, way)
    assert "Cat · not counted · ▼" in await wire.until_saved(board)
    assert await rating(wire, BOB) == 1062
    assert await rating(wire, CAT) < 1000
    assert "1 race · 0 wins" in await told(wire, CAT, "stats")


@pytest.mark.parametrize("rival_is_home", [False, True])
async def test_a_held_run_loses_a_level_only_if_the_rival_was_home_first(wire, rival_is_home):
    board = await wire.start_race(ANN, difficulty="rival")
    route = screen.solution(board.body)
    wall = a_wall_at_the_start(board)
    while rival_is_home and not await wire.database.fetch("SELECT 1 FROM results WHERE place = 1"):
        await wire.press(ANN, board, wall)
    for way in route:
        await wire.press(ANN, board, way)
    assert "Ann · not counted" in await wire.until_saved(board)
    stats = await told(wire, ANN, "stats")
    assert ("Rival · 0 wins, 1 loss" if rival_is_home else "has no results") in stats
    assert await wire.database.fetch("SELECT won FROM level_changes") == [(0,)] * rival_is_home


async def test_a_ban_in_mid_race_leaves_no_loss_and_costs_the_winner_nothing(wire):
    board = await wire.start_race(ANN, BOB, difficulty="easy")
    await ban(wire, ANN)
    await wire.solve(BOB, board)
    await wire.until_saved(board)
    await admin(wire, "unban", member=ANN)
    assert "has no results" in await told(wire, ANN, "stats")
    assert "Ann" not in await told(wire, BOB, "leaderboard", board="rating")
    assert await rating(wire, BOB) == 1138


async def test_a_ban_in_mid_race_does_not_lift_a_defeat_from_before_it(wire):
    board = await wire.start_race(ANN, BOB, difficulty="easy")
    await wire.solve(BOB, board)
    await ban(wire, ANN)
    await wire.until_saved(board)
    await admin(wire, "unban", member=ANN)
    assert "1 race · 0 wins" in await told(wire, ANN, "stats")
    assert (await rating(wire, ANN), await rating(wire, BOB)) == (927, 1138)


@pytest.mark.parametrize("rival_is_home", [False, True])
async def test_a_ban_costs_a_level_only_if_the_rival_was_home_first(wire, rival_is_home):
    await wire.start_race(ANN, difficulty="rival")
    while rival_is_home and not await wire.database.fetch("SELECT 1 FROM results WHERE place = 1"):
        await asyncio.sleep(1)
    await ban(wire, ANN)
    await until_quiet()
    await admin(wire, "unban", member=ANN)
    assert ("Rival · 0 wins, 1 loss" if rival_is_home else "has no results") in await told(wire, ANN, "stats")
    assert await wire.database.fetch("SELECT won FROM level_changes") == [(0,)] * rival_is_home
