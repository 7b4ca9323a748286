"""The queries that compare one person's result with a whole field."""

from dataclasses import replace

import pytest

from bot.storage.daily import daily_result
from bot.storage.database import write
from bot.storage.leaderboards import Rankings
from bot.storage.moderation import set_counted
from bot.storage.races import save_race
from game.modes import RaceSettings
from tests.support.records import GUILD, NOON, record

pytestmark = pytest.mark.both_databases


async def test_a_periods_best_times_are_its_own_counted_finishes(database):
    await save_race(database, record(1, 11, 13, started_at=NOON - 1, first_ms=3000))
    await save_race(database, record(2, 12, 11, first_ms=6000))
    await save_race(database, record(3, 12, first_ms=5000))
    await save_race(database, record(4, 11, first_ms=4000))
    await set_counted(database, GUILD, 4, False)
    unfinished = record(5, 14)
    racers = (replace(unfinished.racers[0], place=None, time_ms=None),)
    await save_race(database, replace(unfinished, racers=racers))

    async def bests(since):
        board = await Rankings(database, GUILD, 11, since).times(RaceSettings())
        return [(line.user_id, line.score) for line in board.page]

    assert await bests(0) == [(11, 3000), (13, 4000), (12, 5000)]
    assert await bests(NOON) == [(12, 5000), (11, 7000)]


async def test_a_daily_result_beats_more_taps_slower_times_and_those_who_gave_up(database):
    attempts = {1: (9, 8000), 2: (10, 5000), 3: (10, 5004), 4: (10, 5005), 5: (0, None), 6: (0, None)}
    for user_id, (taps, time_ms) in attempts.items():
        await write(
            database,
            """INSERT INTO daily_attempts
                (user_id, day, guild_id, race_id, started_at, closed, ranked_taps, time_ms)
            VALUES ($1, 1, 7, $1, 0, 1, $2, $3)""",
            user_id,
            taps,
            time_ms,
        )
    results = [await daily_result(database, user_id, 1) for user_id in attempts]
    assert [one.others for one in results] == [5] * 6
    assert [one.beaten_others for one in results] == [5, 3, 3, 2, 1, 1]
