from random import Random

import pytest

from bot.storage.leaderboards import Rankings
from bot.storage.moderation import set_counted
from bot.storage.privacy import delete_person
from bot.storage.races import save_race
from tests.support.records import GUILD, record

pytestmark = pytest.mark.both_databases

PEOPLE = [11, 12, 13, 14, 15]


async def points(database, guild_id):
    return {entry.user_id: entry.score for entry in (await Rankings(database, guild_id, 0).ratings()).page}


async def test_voiding_gives_the_ratings_of_a_history_without_that_race(database):
    rng, voided = Random(1), (3, 7, 12)
    for race_id in range(1, 13):
        order = rng.sample(PEOPLE, rng.randint(2, 4))
        await save_race(database, record(race_id, *order))
        if race_id not in voided:
            await save_race(database, record(100 + race_id, *order, guild_id=GUILD + 1))
    original = await points(database, GUILD)
    for race_id in 7, 3, 12:
        assert await set_counted(database, GUILD, race_id, False)
    assert await points(database, GUILD) == await points(database, GUILD + 1) != original
    for race_id in voided:
        await set_counted(database, GUILD, race_id, True)
    assert await points(database, GUILD) == original


async def test_a_retried_save_rates_once(database):
    first, again = [await save_race(database, record(1, 11, 12)) for _ in range(2)]
    assert first.ratings == again.ratings
    assert await points(database, GUILD) == {11: first.ratings[1][1], 12: first.ratings[2][1]}


async def test_a_deleted_opponent_still_counts_when_ratings_are_worked_out_again(database):
    for race_id, order in enumerate([(11, 12), (12, 11), (11, 13, 12)], 1):
        await save_race(database, record(race_id, *order))
    others = {user: score for user, score in (await points(database, GUILD)).items() if user != 11}
    await delete_person(database, 11, today=0)
    for counted in False, True:
        await set_counted(database, GUILD, 1, counted)
    assert await points(database, GUILD) == others


async def test_someone_who_always_loses_stays_last(database):
    for race_id in range(1, 31):
        await save_race(database, record(race_id, *PEOPLE))
    ranked = await points(database, GUILD)
    assert list(ranked.values()) == sorted(ranked.values(), reverse=True)
    assert ranked[PEOPLE[-1]] == 100
