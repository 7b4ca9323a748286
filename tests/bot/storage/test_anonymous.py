"""Anonymous seats, as they are stored."""

from dataclasses import replace

import pytest

from bot.models.ratings import SET_ASIDE
from bot.storage.database import write
from bot.storage.erasures import forget_erasures
from bot.storage.moderation import set_counted
from bot.storage.privacy import delete_person
from bot.storage.races import load_race, save_race
from bot.storage.ratings import rating_changes
from game.daily import day_of
from game.modes import Kind, RaceSettings
from tests.support.records import CHAT, GUILD, NOON, record, rival_record, with_header

pytestmark = pytest.mark.both_databases
ANN, BOB, CAT = 11, 12, 13
TODAY = day_of(NOON)


async def seats(database):
    return await database.fetch("SELECT race_id, user_id FROM results WHERE user_id < 0 ORDER BY race_id")


async def ratings(database, guild_id=GUILD):
    return dict(await database.fetch("SELECT user_id, points FROM ratings WHERE guild_id = $1", guild_id))


def with_held_run(saved, user_id, held_ms):
    [held] = [one for one in saved.racers if one.user_id == user_id]
    others = tuple(one for one in saved.racers if one is not held)
    return replace(saved, racers=(*others, replace(held, place=None, time_ms=None, held_ms=held_ms)))


async def test_a_seat_is_kept_only_where_others_raced_and_links_no_two_servers(database):
    await save_race(database, record(1, ANN, BOB))
    await save_race(database, with_header(record(2, ANN), event_id=1))  # a rematch, alone
    await save_race(database, record(3, ANN))
    await save_race(database, with_header(record(4, BOB), event_id=3))
    await save_race(database, record(5, ANN, BOB, guild_id=CHAT))
    await save_race(database, record(6, ANN))
    await save_race(database, with_header(record(7, ANN), event_id=6))
    for race_id, user_id in (8, ANN), (9, BOB):
        run = with_header(record(race_id, user_id), settings=RaceSettings(kind=Kind.CHALLENGE), event_id=99)
        await save_race(database, run)
    await delete_person(database, ANN, TODAY, as_of=50)
    await save_race(database, record(10, ANN))  # it was still open in another process

    aliases = dict(await seats(database))
    assert list(aliases) == [1, 2, 3, 5]
    assert aliases[1] == aliases[2] == aliases[3] != aliases[5]
    assert list(await rating_changes(database, 1)) == [2]
    await forget_erasures(database, TODAY + 2)
    assert await database.fetch("SELECT secret FROM erasures") == []


@pytest.mark.parametrize("was_stored", [False, True])
async def test_deleting_in_mid_race_rates_the_others_as_if_they_had_stayed(database, was_stored):
    for first_id, guild_id, ann in (1, CHAT, 21), (11, GUILD, ANN):
        await save_race(database, record(first_id, ann, CAT, guild_id=guild_id))
        race = record(first_id + 1, BOB, ann, CAT, guild_id=guild_id)
        if was_stored:
            racing = tuple(replace(one, place=None, time_ms=None) for one in race.racers[1:])
            await save_race(database, replace(race, outcome=None, racers=race.racers[:1], unsettled=racing))
        if ann == ANN:
            await delete_person(database, ANN, TODAY, as_of=50)
        await save_race(database, race)
    stayed = await ratings(database, CHAT)
    assert await ratings(database) == {BOB: stayed[BOB], CAT: stayed[CAT]}
    assert await database.fetch("SELECT user_id FROM members WHERE user_id < 0") == []


async def test_an_anonymous_seat_climbs_no_ladder_when_its_race_is_restored(database):
    await save_race(database, rival_record(1, 5, winners=[ANN, BOB]))
    await delete_person(database, ANN, TODAY, as_of=0)
    for counted in False, True:
        await set_counted(database, GUILD, 1, counted)
    assert await database.fetch("SELECT user_id FROM level_changes") == [(BOB,)]


async def test_restoring_a_run_keeps_someone_who_was_deleted_before_there_were_seats(database):
    await save_race(database, record(1, ANN, BOB, CAT, guild_id=CHAT))
    await save_race(database, with_held_run(record(2, ANN, BOB, CAT), CAT, held_ms=7000))
    await delete_person(database, ANN, TODAY, as_of=0)
    await write(database, "DELETE FROM results WHERE user_id < 0")
    await set_counted(database, GUILD, 2, counted=True)
    assert [one.place for one in (await load_race(database, GUILD, 2)).racers] == [2, 3]
    assert await ratings(database) == await ratings(database, CHAT)


async def test_a_racer_who_is_set_aside_gets_back_what_the_race_had_moved_so_far(database):
    race = record(1, ANN, BOB, CAT)
    ann, bob, cat = (replace(one, place=None, time_ms=None) for one in race.racers)
    agent = replace(race.racers[0], seat=0, user_id=None)
    so_far = replace(race, outcome=None, racers=(agent,), unsettled=(ann, bob, replace(cat, left=True)))
    await save_race(database, so_far)
    assert (await ratings(database))[ANN] > 1000
    held = replace(ann, held_ms=6000)
    await save_race(database, replace(so_far, unsettled=(held, *so_far.unsettled[1:])))
    assert (await ratings(database)).keys() == {BOB, CAT}
    assert await database.fetch("SELECT finish FROM rating_changes WHERE user_id = $1", ANN) == [(SET_ASIDE,)]


def test_places_move_by_the_change_ahead_of_them_so_shared_ones_stay_shared():
    race = record(1, 11, 12, 13, 14, 15)
    places = 1, 2, 2, 4, 5
    racers = tuple(replace(one, place=place) for one, place in zip(race.racers, places, strict=True))
    race = replace(race, racers=racers)
    assert [one.place for one in race.as_if_without({11}).racers] == [1, 1, 3, 4]
    held = with_held_run(with_held_run(race, 15, held_ms=100), 14, held_ms=5500)
    restored = {one.user_id: one.place for one in held.with_held_runs_counted().racers}
    assert restored == {15: 1, 11: 2, 14: 3, 12: 4, 13: 4}


@pytest.mark.parametrize(("rival_ms", "changes"), [(5500, [(0,)]), (7000, [])])
async def test_a_held_run_that_a_person_beat_loses_to_the_rival_only_if_that_was_home_first(
    database, rival_ms, changes
):
    race = with_held_run(rival_record(1, 5, winners=[ANN], losers=[BOB]), BOB, held_ms=6000)
    rival = replace(race.racers[0], seat=0, user_id=None, place=2, time_ms=rival_ms)
    await save_race(database, replace(race, racers=(*race.racers, rival)))
    assert await database.fetch("SELECT won FROM level_changes WHERE user_id = $1", BOB) == changes
