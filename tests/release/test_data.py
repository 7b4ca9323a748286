"""What a release stored opens whole."""

import asyncio
import re

import pytest

from bot.demo.offline.world import Channel, Person
from bot.storage.daily import best_run, daily_result
from bot.storage.opening import open_database
from bot.storage.races import load_race
from bot.storage.stats import member_stats
from game.daily import Medal
from game.modes import Kind, RaceSettings
from game.replay import Playback
from tests.support.cups import play_final, shows
from tests.support.releases import (
    CHAT,
    CUP_CHANNEL,
    FORMAT_2,
    FORMAT_10,
    FORMAT_10_NEXT_DAY,
    FORMAT_18,
    SERVER,
    answer_to,
    made_by,
    says,
    shown_after,
    shown_by,
    text_of,
)
from tests.support.setups import CHAMPION, MOD, furnish, posts
from tests.support.wire import ANN, BOB, CAT, until

pytestmark = pytest.mark.both_databases

FIRST_DAY = 20526
DAN, EVE = Person(4, "Dan"), Person(5, "Eve")
BOSS = Person(9, "Boss", permissions=1 << 5)
CAVE_GAME = FORMAT_2.json("cave_game.json")


def playback_of(record):
    inputs = {racer.seat: racer.inputs for racer in record.racers}
    return Playback(record.header.settings, record.layout, record.header.seed, inputs)


async def ranking(wire, channel=None, **options):
    """The names and figures on a board, in order."""
    text = await shown_by(wire, BOSS, "leaderboard", channel, **options)
    return re.findall(r"(Ann|Bob|Cat|Dan|Eve|Zoë)[^\d\n]*(\d[\d.]*)", text)


async def test_every_row_survives_the_upgrade(released_url, released_rows):
    del released_rows["schema_versions"]
    async with open_database(released_url) as database:
        for table, (columns, rows) in released_rows.items():
            found = await database.fetch(f"SELECT {', '.join(columns)} FROM {table}")
            assert sorted(found, key=repr) == sorted(rows, key=repr), table


@pytest.mark.parametrize(("release", "count"), [(FORMAT_2, 14), (FORMAT_10, 31), (FORMAT_18, 81)], ids=str)
async def test_every_race_replays_to_its_stored_result(released_url, released_rows, count):
    _, races = released_rows["races"]
    assert len(races) == count
    async with open_database(released_url) as database:
        for race_id, guild_id, *_ in races:
            record = await load_race(database, guild_id, race_id)
            playback = playback_of(record)
            playback.advance(playback.length_ms)
            for racer in record.racers:
                run = playback.runs[racer.seat]
                got_home = racer.place is not None or racer.held_ms is not None
                assert (run.finished, run.steps) == (got_home, racer.steps)


@made_by(FORMAT_2)
async def test_the_cave_game_plays_turn_for_turn_as_it_did(released_url):
    async with open_database(released_url) as database:
        run = playback_of(await load_race(database, SERVER, CAVE_GAME["race_id"])).runs[1]
    for action, *expected in CAVE_GAME["turns"]:
        run.play(action)
        cave = run.cave
        enemies = sorted(list(enemy.cell) for enemy in cave.enemies)
        boulders = sum(row for row, _ in cave.boulders)
        assert [list(cave.position), cave.gems, enemies, len(cave.dirt), boulders] == expected
    assert run.finished


@made_by(FORMAT_2)
async def test_dailies_and_stats_read_as_they_did(released_url):
    async with open_database(released_url) as database:
        result = await daily_result(database, ANN.id, FIRST_DAY + 1)
        assert (result.finish.medal, result.finish.extra_taps, result.streak) == (Medal.BRONZE, 4, 2)
        assert (await load_race(database, SERVER, result.race_id)).header.settings == RaceSettings(
            "big maze", "daily", kind=Kind.DAILY
        )
        assert (await best_run(database, SERVER, FIRST_DAY + 1)).name == "Ann"
        stats = await member_stats(database, SERVER, ANN.id, FIRST_DAY + 1, now=0)
    assert {one.settings: (one.races, one.wins) for one in stats.categories} == {
        RaceSettings("maze", "easy"): (1, 1),
        RaceSettings("maze", "medium"): (1, 0),
        RaceSettings("maze", "hard"): (3, 2),
        RaceSettings("cave", "medium"): (1, 1),
    }
    assert stats.recent_places == [1, 2, 2, 1, 1, 1]


@made_by(FORMAT_2)
@pytest.mark.virtual_time
async def test_the_boards_show_what_they_showed_and_moderation_still_applies(upgraded):
    hard = {"mode": "maze", "difficulty": "hard"}
    ratings = [("Ann", "1306"), ("Zoë", "1057"), ("Bob", "970")]
    assert await ranking(upgraded, **hard) == [("Ann", "2"), ("Ann", "5.02"), ("Bob", "7.03")]
    assert await ranking(upgraded, board="rating") == ratings
    assert await ranking(upgraded, board="daily") == [("Ann", "4"), ("Bob", "2")]

    await upgraded.slash(BOSS, "race-admin restore", race="1482347961928122368")
    assert ("Bob", "1") in await ranking(upgraded, **hard)
    assert await ranking(upgraded, board="rating") != ratings
    await upgraded.slash(BOSS, "race-admin void", race="1482347961928122368")
    assert await ranking(upgraded, board="rating") == ratings

    await upgraded.slash(BOSS, "race-admin unhide", member=Person(3, "Cat"))
    assert ("Cat", "1") in await ranking(upgraded, **hard)


@made_by(FORMAT_10)
@pytest.mark.virtual_time
async def test_every_kind_of_race_counts_as_it_did_and_moderation_still_applies(upgraded, release):
    hard = {"mode": "maze", "difficulty": "hard"}
    ratings = [("Ann", "1371"), ("Cat", "1142"), ("Bob", "1137")]
    wins, times = [("Ann", "2"), ("Bob", "1")], [("Ann", "3.81"), ("Bob", "4.88"), ("Cat", "5.37")]
    assert await ranking(upgraded, **hard) == wins + times
    assert await ranking(upgraded, board="rating") == ratings
    assert await ranking(upgraded, board="daily") == [("Ann", "6.06"), ("Ann", "6"), ("Bob", "1")]
    assert await ranking(upgraded, board="cups") == [("Bob", "1")]
    assert await ranking(upgraded, mode="maze", difficulty="rival") == [("Ann", "10")]
    assert await ranking(upgraded, CHAT, board="rating") == [("Cat", "1138"), ("Ann", "927")]
    for who, channel, facts in [
        (ANN, None, ["9 races", "7 wins", "1371", "streak[^\n]*2", r"Handicap[^\n]*1", r"3\.42", r"14\.84"]),
        (BOB, None, ["12 races", "5 wins", "1137", r"Cups\n[^\n]*1 won", "Season 1: #1"]),
        (CAT, CHAT, [r"1 race\b", "1138", r"3\.39", "streak[^\n]*1"]),
    ]:
        stats = await shown_by(upgraded, who, "stats", channel)
        assert all(says(stats, fact) for fact in facts), stats
    assert "hidden" in await shown_by(upgraded, ANN, "stats", member=DAN)
    assert "deleted" in await shown_by(upgraded, EVE, "daily")  # which gives her no second attempt

    void_race = release.button("void race", "join").split(":")[1]
    await upgraded.slash(BOSS, "race-admin restore", race=void_race)
    assert ("Cat", "3.55") in await ranking(upgraded, **hard)
    assert await ranking(upgraded, board="rating") != ratings
    await upgraded.slash(BOSS, "race-admin void", race=void_race)
    assert await ranking(upgraded, board="rating") == ratings
    await upgraded.slash(BOSS, "race-admin unhide", member=DAN)
    assert ("Dan", "1") in await ranking(upgraded, **hard)


@made_by(FORMAT_10)
@pytest.mark.virtual_time
async def test_a_tally_a_level_and_the_setup_carry_on(upgraded, release):
    assert says(await shown_after(upgraded, ANN, release.button("rematch", "rematch")), r"Ann[^\n]*2 wins")
    rival = release.button("rival race", "rematch")
    assert "Level 10" in await shown_after(upgraded, ANN, rival, channel=upgraded.channels[1])
    assert "Easy" in await shown_by(upgraded, BOB, "race", Channel(900, SERVER))
    assert says(await shown_by(upgraded, MOD, "race-admin setup"), r"<#100>.*07:00.*Europe/Berlin.*English")


@made_by(FORMAT_10_NEXT_DAY)
@pytest.mark.virtual_time
async def test_the_next_morning_post_goes_out_at_its_hour(upgraded):
    await furnish(upgraded)
    await asyncio.sleep(30)
    assert not posts(upgraded)
    await until(lambda: posts(upgraded), poll=1)
    assert says(await text_of(*posts(upgraded)), r"16 Sep 2026.*Ann.*6\.06")


@made_by(FORMAT_10)
@pytest.mark.virtual_time
async def test_the_open_cup_is_played_to_its_end_and_the_champions_role_passes_on(upgraded, release):
    holders = upgraded.discord.world.servers[SERVER].holders
    holders.add((CHAMPION.id, BOB.id))
    await furnish(upgraded)
    board = await answer_to(upgraded, ANN, release.button("open cup", "show"), channel=CUP_CHANNEL)
    assert says(await text_of(board), r"Round 2 of 2.*Ann[^\n]*3 points.*Cat[^\n]*3 points.*Bob[^\n]*1 point")

    await asyncio.sleep(1)
    for who, gap in (CAT, 0.2), (BOB, 0.6):  # Ann has had her run, and Bob's was cut off
        tap = await upgraded.discord.click(who, board, release.button("open cup", "play"))
        await asyncio.sleep(1)
        await upgraded.solve(who, [tap.message, *tap.follow_ups][-1], lambda gap=gap: gap)
    await shows(board, "Check in")
    assert says(await text_of(board), r"Cat[^\n]*6 points.*Ann[^\n]*4 points.*Bob[^\n]*2 points")
    await upgraded.read(board)
    for who in ANN, BOB, CAT:
        await upgraded.discord.click(who, board, release.button("open cup", "check-in"))
    assert holders == {(CHAMPION.id, BOB.id)}
    await play_final(upgraded, board, CAT, ANN, BOB)
    await until(lambda: holders == {(CHAMPION.id, CAT.id)})
    assert sorted(await ranking(upgraded, board="cups")) == [("Bob", "1"), ("Cat", "1")]
