"""What the release stored opens whole."""

import json
import re
from pathlib import Path

import pytest

from bot.demo.offline.world import Person
from bot.storage.daily import best_run, daily_result
from bot.storage.opening import open_database
from bot.storage.races import load_race
from bot.storage.stats import member_stats
from game.daily import DAILY, Medal
from game.modes import RaceSettings
from game.replay import Playback
from tests.support import screen
from tests.support.wire import ANN, until

pytestmark = pytest.mark.both_databases

SERVER, FIRST_DAY = 4194304, 20526
BOSS = Person(9, "Boss", permissions=1 << 5)
CAVE_GAME = json.loads((Path(__file__).parent / "format_2/cave_game.json").read_text())


def playback_of(record):
    inputs = {racer.seat: racer.inputs for racer in record.racers}
    return Playback(record.header.settings, record.layout, record.header.seed, inputs)


async def ranking(wire, **options):
    message = await wire.slash(ANN, "leaderboard", **options)
    await until(lambda: screen.text(message.body))
    return re.findall(r"(Ann|Bob|Cat|Zoë).* \*\*([\d.]+)", screen.text(message.body))


async def test_every_row_survives_the_upgrade(released_url, released_rows):
    del released_rows["schema_versions"]
    async with open_database(released_url) as database:
        for table, (columns, rows) in released_rows.items():
            found = await database.fetch(f"SELECT {', '.join(columns)} FROM {table}")
            assert sorted(found, key=repr) == sorted(rows, key=repr), table


async def test_every_race_replays_to_its_stored_result(released_url, released_rows):
    _, races = released_rows["races"]
    assert len(races) == 14
    async with open_database(released_url) as database:
        for race_id, guild_id, *_ in races:
            record = await load_race(database, guild_id, race_id)
            playback = playback_of(record)
            playback.advance(playback.length_ms)
            for racer in record.racers:
                run = playback.runs[racer.seat]
                assert (run.finished, run.steps) == (racer.place is not None, racer.steps)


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


async def test_dailies_and_stats_read_as_they_did(released_url):
    async with open_database(released_url) as database:
        result = await daily_result(database, ANN.id, FIRST_DAY + 1)
        assert (result.medal, result.extra_taps, result.streak) == (Medal.BRONZE, 4, 2)
        assert (await load_race(database, SERVER, result.race_id)).header.settings == DAILY
        assert (await best_run(database, SERVER, FIRST_DAY + 1)).name == "Ann"
        stats = await member_stats(database, SERVER, ANN.id, FIRST_DAY + 1)
    assert {one.settings: (one.races, one.wins) for one in stats.categories} == {
        RaceSettings("maze", "easy"): (1, 1),
        RaceSettings("maze", "medium"): (1, 0),
        RaceSettings("maze", "hard"): (3, 2),
        RaceSettings("cave", "medium"): (1, 1),
    }
    assert stats.recent_places == [1, 2, 2, 1, 1, 1]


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
