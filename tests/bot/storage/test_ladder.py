"""Levels as stored races move them."""

from dataclasses import replace

import pytest

from bot.models.rankings import RivalLeaderboard
from bot.models.results import RaceRecord
from bot.storage.ladder import rival_level
from bot.storage.leaderboards import Rankings, latest_leaderboards
from bot.storage.moderation import reset_leaderboards, set_counted
from bot.storage.races import save_race
from game.course import Controls
from game.modes import prepare_race
from game.race import Outcome
from tests.support.records import CHAT, GUILD, contents, record, rival_record

pytestmark = pytest.mark.both_databases

ANA, BEN, CAT = 11, 12, 13
HEADER = rival_record(1, 5).header


async def levels(database, *user_ids):
    return [await rival_level(database, GUILD, user_id, "maze") for user_id in user_ids]


def race_of(*user_ids):
    race = prepare_race(replace(HEADER.settings, controls=Controls.STEP), seed=1)
    return race, *(race.join(user_id, f"user {user_id}") for user_id in user_ids)


def finish(race, racer, at_ms):
    while racer.racing:
        race.play(racer, race.course.maze.toward_target(racer.run.position), at_ms)


async def test_a_level_belongs_to_one_person_place_and_mode(database):
    save_result = await save_race(database, rival_record(1, 5, winners=[ANA], losers=[BEN]))
    assert save_result.levels == {1: (5, 8), 2: (5, 2)}
    assert await levels(database, ANA, BEN, CAT) == [8, 2, 5]
    assert await rival_level(database, GUILD, ANA, "cave") == 5
    assert await rival_level(database, CHAT, ANA, "maze") == 5


async def test_a_guest_moves_only_when_the_race_says_something(database):
    await save_race(database, rival_record(1, 5, winners=[ANA]))
    save_result = await save_race(database, rival_record(2, 8, winners=[CAT], losers=[ANA, BEN]))
    assert save_result.levels == {1: (5, 8), 2: (8, 6), 3: (5, 5)}


async def test_saving_again_moves_nobody_even_after_later_races(database):
    first = rival_record(1, 5, winners=[ANA], losers=[BEN])
    save_result = await save_race(database, first)
    await save_race(database, rival_record(2, 8, winners=[ANA]))
    stored = await contents(database)
    assert await save_race(database, first) == save_result
    assert await contents(database) == stored


async def test_it_is_rated_but_sets_no_record_and_other_races_move_no_level(database):
    saved = rival_record(1, 5, winners=[ANA, BEN])
    save_result = await save_race(database, saved)
    assert set(save_result.ratings) == {1, 2}
    assert (await Rankings(database, GUILD, ANA).wins(saved.header.settings)).total == 0
    assert await latest_leaderboards(database, GUILD, since=0) == [RivalLeaderboard("maze")]
    assert (await save_race(database, record(2, ANA))).levels == {}
    assert await levels(database, ANA) == [8]


async def test_each_person_moves_as_soon_as_their_race_is_decided(database):
    race, ana, _ben, cat = race_of(ANA, BEN, CAT)
    race.leave(cat, 500)
    finish(race, ana, 9000)
    await save_race(database, RaceRecord.of(HEADER, race))
    assert await levels(database, ANA, BEN, CAT) == [8, 5, 2]
    race.advance(race.rival_time_ms())
    await save_race(database, RaceRecord.of(HEADER, race))
    assert await levels(database, ANA, BEN, CAT) == [8, 2, 2]
    race.advance(race.deadline_ms)
    save_result = await save_race(database, RaceRecord.of(HEADER, race))
    assert save_result.levels == {1: (5, 8), 2: (5, 2), 3: (5, 2)}


@pytest.mark.parametrize(("outcome", "level"), [(Outcome.TIME_UP, 2), (Outcome.INTERRUPTED, 5)])
async def test_running_out_of_time_is_a_loss_and_an_interruption_is_not(database, outcome, level):
    race, _ana = race_of(ANA)
    race.end(outcome)
    await save_race(database, RaceRecord.of(HEADER, race))
    assert await levels(database, ANA) == [level]


async def test_voiding_gives_the_levels_of_the_other_races_and_restoring_undoes_it(database):
    await save_race(database, rival_record(1, 5, winners=[ANA], losers=[BEN]))
    await save_race(database, rival_record(2, 2, winners=[BEN, ANA]))
    await save_race(database, rival_record(3, 4, losers=[BEN]))
    stored = await contents(database)
    assert await levels(database, ANA, BEN) == [8, 3]
    await set_counted(database, GUILD, 1, counted=False)
    assert await levels(database, ANA, BEN) == [5, 2]
    await set_counted(database, GUILD, 3, counted=False)
    assert await levels(database, ANA, BEN) == [5, 5]
    await set_counted(database, GUILD, 3, counted=True)
    await set_counted(database, GUILD, 1, counted=True)
    assert await contents(database) == stored


async def test_a_race_voided_while_it_runs_moves_nobody_until_it_is_restored(database):
    race, ana, ben = race_of(ANA, BEN)
    finish(race, ana, 9000)
    await save_race(database, RaceRecord.of(HEADER, race))
    await set_counted(database, GUILD, 1, counted=False)
    finish(race, ben, 9500)
    assert (await save_race(database, RaceRecord.of(HEADER, race))).levels == {}
    assert await levels(database, ANA, BEN) == [5, 5]
    await set_counted(database, GUILD, 1, counted=True)
    assert await levels(database, ANA, BEN) == [8, 8]


async def test_after_a_reset_everyone_is_a_newcomer(database):
    await save_race(database, rival_record(1, 5, winners=[ANA]))
    await reset_leaderboards(database, GUILD, as_of=0)
    assert (await save_race(database, rival_record(2, 5, losers=[ANA]))).levels == {1: (5, 2)}
