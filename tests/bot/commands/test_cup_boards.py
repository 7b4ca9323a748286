import asyncio

import pytest

from bot.demo.offline.world import Person
from bot.storage.form import starting_waits
from game.modes import RaceSettings
from tests.support import screen
from tests.support.cups import play_final, play_round, shows, start_cup
from tests.support.wire import ANN, BOB, CAT, until

pytestmark = pytest.mark.both_databases

BOSS = Person(9, "Boss", permissions=1 << 5)


async def play_cup(wire, *people):
    """They finish in the order given."""
    board = await start_cup(wire, *people, rounds=1)
    await play_round(wire, board, *people)
    await shows(board, "Check in")
    for who in people:
        await wire.press(who, board, "Check in")
    await play_final(wire, board, *people)


async def read(wire, who, command, channel=0, **options):
    message = await wire.slash(who, command, channel, **options)
    await until(lambda: not message.thinking)
    return screen.text(message.body)


async def champions(wire, channel=0):
    return await read(wire, CAT, "leaderboard", channel, board="cups")


async def press_the_red_button(wire, who, message):
    await asyncio.sleep(2)
    [label] = [part["label"] for part in screen.components(message.body) if part["style"] == 4]
    await wire.press(who, message, label)
    await asyncio.sleep(2)


async def test_cups_won_follow_void_restore_hide_and_reset(wire):
    assert "Hold a `/cup`" in await champions(wire)
    for people in (ANN, BOB), (BOB, ANN), (BOB, ANN):
        await play_cup(wire, *people)
    assert "🥇 Bob · **2 cups**\n🥈 Ann · **1 cup**\nCat: not ranked yet" in await champions(wire)
    assert "Cups, counted apart: 3 (2 won)" in await read(wire, BOB, "stats")
    assert "Nobody" in await champions(wire, channel=2)
    assert "no results" in await read(wire, BOB, "stats", channel=2)

    await read(wire, BOSS, "race-admin void")
    assert "🥇 Ann · **1 cup**\n🥇 Bob · **1 cup**" in await champions(wire)
    assert "3 (1 won)" in await read(wire, BOB, "stats")
    await read(wire, BOSS, "race-admin restore")
    assert "Bob · **2 cups**" in await champions(wire)

    await read(wire, BOSS, "race-admin hide", member=BOB)
    assert "Most cups won\n🥇 Ann · **1 cup**\nCat" in await champions(wire)

    await press_the_red_button(wire, BOSS, await wire.slash(BOSS, "race-admin reset"))
    assert "Nobody" in await champions(wire)
    assert "no results" in await read(wire, ANN, "stats")


async def test_a_win_belongs_to_its_month_and_goes_with_its_winners_data(wire):
    await play_cup(wire, ANN, BOB)
    assert "Ann" in await read(wire, CAT, "leaderboard", board="cups", period="this month")
    async with wire.database.transaction() as transaction:
        await transaction.execute("UPDATE cup_wins SET won_at = won_at - 32 * 86400")
    assert "Nobody" in await read(wire, CAT, "leaderboard", board="cups", period="this month")
    assert "Ann" in await champions(wire)

    privacy = await wire.slash(ANN, "privacy")
    await wire.press(ANN, privacy, "Delete…")
    await press_the_red_button(wire, ANN, privacy)
    assert "Nobody" in await champions(wire)
    assert "no results" in await read(wire, ANN, "stats")
    assert "1 (0 won)" in await read(wire, BOB, "stats")


async def test_a_cup_changes_no_other_figure(wire):
    place = wire.channels[0].guild_id

    async def figures():
        stats = [line for line in (await read(wire, BOB, "stats")).splitlines() if "Cups" not in line]
        boards = [await read(wire, BOB, "leaderboard", **which) for which in ({}, {"board": "rating"})]
        waits = await starting_waits(wire.database, place, RaceSettings(), [ANN.id, BOB.id], None)
        return stats, boards, waits

    race = await wire.start_race(ANN, BOB)
    await asyncio.gather(wire.solve(ANN, race), wire.solve(BOB, race, lambda: 0.9))
    await wire.until_saved(race)
    before = await figures()
    await play_cup(wire, BOB, ANN)
    assert await figures() == before
