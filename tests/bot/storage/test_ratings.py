from dataclasses import replace
from itertools import combinations, permutations
from random import Random

import pytest

from bot.models.ratings import Skill, rate
from bot.storage.database_location import connected, locate
from bot.storage.leaderboards import Rankings
from bot.storage.moderation import hide_member, set_counted
from bot.storage.opening import open_database
from bot.storage.privacy import delete_person
from bot.storage.races import save_race
from bot.storage.schema import apply_migrations, bundled_migrations, writable_version
from tests.support.records import GUILD, record, write_in_first_format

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


async def test_a_members_own_rating_is_their_line_of_the_board(database):
    for race_id, order in enumerate([(11, 12), (13, 14), (15, 16), (15, 17)], 1):
        await save_race(database, record(race_id, *order))
    await save_race(database, record(5, 12, 11, guild_id=GUILD + 1))
    await hide_member(database, GUILD, 15, "user 15")
    viewers = [Rankings(database, GUILD, user_id) for user_id in range(11, 19)]
    own = [await viewer.own_rating() for viewer in viewers]
    assert own == [(await viewer.ratings()).own for viewer in viewers]
    assert [line and line.rank for line in own] == [1, 4, 1, 4, None, 4, 3, None]


async def test_a_retried_save_rates_once(database):
    first, again = [await save_race(database, record(1, 11, 12)) for _ in range(2)]
    assert first.ratings == again.ratings
    assert await points(database, GUILD) == {11: first.ratings[1][1], 12: first.ratings[2][1]}


async def test_a_deleted_opponent_still_counts_when_ratings_are_worked_out_again(database):
    for race_id, order in enumerate([(11, 12), (12, 11), (11, 13, 12)], 1):
        await save_race(database, record(race_id, *order))
    others = {user: score for user, score in (await points(database, GUILD)).items() if user != 11}
    await delete_person(database, 11, today=0, as_of=0)
    for counted in False, True:
        await set_counted(database, GUILD, 1, counted)
    assert await points(database, GUILD) == others


async def test_a_deletion_between_a_void_and_its_restoring_changes_nobody_elses_rating(database):
    rng = Random(2)
    for race_id in range(1, 13):
        await save_race(database, record(race_id, *rng.sample(PEOPLE, 4)))
    others = {user: score for user, score in (await points(database, GUILD)).items() if user > 12}
    await set_counted(database, GUILD, 1, False)
    for user in 11, 12:
        await delete_person(database, user, today=0, as_of=0)
    await set_counted(database, GUILD, 1, True)
    assert await points(database, GUILD) == others


async def test_a_race_rated_at_each_finish_ends_as_if_it_had_been_rated_once(database):
    whole = record(1, 11, 12, 13)
    still_racing = tuple(replace(racer, place=None, time_ms=None) for racer in whole.racers[1:])
    await save_race(database, replace(whole, outcome=None, racers=whole.racers[:1], unsettled=still_racing))
    meanwhile = await points(database, GUILD)
    assert meanwhile[11] > meanwhile[12] == meanwhile[13]
    await save_race(database, record(2, 13, 14))
    await save_race(database, whole)
    await save_race(database, record(102, 13, 14, guild_id=GUILD + 1))
    await save_race(database, record(101, 11, 12, 13, guild_id=GUILD + 1))
    assert await points(database, GUILD) == await points(database, GUILD + 1)


async def test_a_gain_that_format_2_gave_for_leaving_survives_a_void_and_restore(database_url):
    before, finishes = [Skill(), Skill(), Skill(35, 4)], [1, 11, 11]
    after = rate(before, finishes, keeping_gains=range(3))
    assert after[1].points > 1000
    async with connected(locate(database_url)) as database, database.maintenance() as transaction:
        await apply_migrations(transaction, bundled_migrations()[:2], await writable_version(transaction))
        await write_in_first_format(transaction, record(1, 11, 12, 13))
        await transaction.execute_many(
            f"INSERT INTO rating_changes VALUES (1, $1, {GUILD}, 1, 0, 1, $2, $3, $4, $5, $6, $7, $8)",
            ((n + 1, 11 + n, finishes[n], *before[n], *after[n], after[n].points) for n in range(3)),
        )
    async with open_database(database_url) as database:
        for counted in False, True:
            await set_counted(database, GUILD, 1, counted)
        assert await points(database, GUILD) == {11 + n: after[n].points for n in range(3)}


async def test_someone_who_always_loses_stays_last(database):
    for race_id in range(1, 31):
        await save_race(database, record(race_id, *PEOPLE))
    ranked = await points(database, GUILD)
    assert list(ranked.values()) == sorted(ranked.values(), reverse=True)
    assert ranked[PEOPLE[-1]] == 100


async def test_a_later_finish_leaves_the_race_in_its_turn_if_only_others_were_rated_since(database):
    whole = record(1, 11, 12, 13)
    still_racing = tuple(replace(racer, place=None, time_ms=None) for racer in whole.racers[1:])
    await save_race(database, replace(whole, outcome=None, racers=whole.racers[:1], unsettled=still_racing))
    await save_race(database, record(2, 14, 15))
    last_save = await save_race(database, whole)
    only_save = await save_race(database, record(101, 11, 12, 13, guild_id=GUILD + 1))
    await save_race(database, record(102, 14, 15, guild_id=GUILD + 1))
    assert last_save.ratings == only_save.ratings
    assert await points(database, GUILD) == await points(database, GUILD + 1)
    turns = "SELECT DISTINCT turn, race_id FROM rating_changes WHERE guild_id = $1 ORDER BY turn"
    assert await database.fetch(turns, GUILD) == [(1, 1), (2, 2)]


@pytest.mark.parametrize("places", [(1, 2, 3, 5, 5, 7, 8, 8), (1, 1, 3), (1, 2, 2, 2, 5, 5), (2, 1, 2, 4)])
def test_newcomers_who_share_a_place_are_rated_alike_and_between_their_neighbours(places):
    points = [skill.points for skill in rate([Skill()] * len(places), places)]
    for (place, own), (later_place, other) in combinations(sorted(zip(places, points, strict=True)), 2):
        assert own == other if place == later_place else own > other


def test_four_who_share_a_place_are_rated_the_same_in_whatever_order_they_are_listed():
    """A race is rated again in the order of its seats, which need not be the order in which people joined."""
    skills = [Skill(), Skill(), Skill(34, 5), Skill(18, 7)]
    outcomes = set()
    for listed in permutations(skills):
        after = rate([Skill(), *listed], [1, 2, 2, 2, 2])
        outcomes |= {(before, new.points) for before, new in zip(listed, after[1:], strict=True)}
    assert len(outcomes) == len(set(skills))
