"""Handicaps are worked out from stored races."""

from dataclasses import replace

import pytest

from bot.storage.form import starting_waits
from bot.storage.leaderboards import Rankings
from bot.storage.moderation import set_counted
from bot.storage.races import load_race, save_race
from game.course import Controls, Input
from game.handicap import RECENT_RACES, Waits
from game.modes import Kind, RaceSettings
from tests.support.people import exported_rows
from tests.support.records import GUILD, record, with_header

pytestmark = pytest.mark.both_databases

HANDICAP = RaceSettings(kind=Kind.HANDICAP)
ANN, BOB = 11, 12


def raced(race_id, paces, settings=HANDICAP, waits=None, taps=10, guild_id=GUILD):
    """People finish in the order of `paces`, which has each one's milliseconds a tap."""
    saved, racers = record(race_id, *paces, guild_id=guild_id), []
    for racer in saved.racers:
        pace_ms, start_ms = paces[racer.user_id], (waits or {}).get(racer.user_id, 0)
        read_at = max(start_ms, 2 * pace_ms)
        inputs = tuple(Input(read_at + pace_ms * tap, "up") for tap in range(1, taps + 1))
        racers.append(replace(racer, inputs=inputs, time_ms=inputs[-1].at_ms, start_ms=start_ms))
    return with_header(replace(saved, racers=tuple(racers)), settings=settings)


async def waits_of(database, *user_ids):
    return await starting_waits(database, GUILD, HANDICAP, user_ids or [ANN, BOB], 9000)


async def test_one_race_is_enough_and_a_race_with_waits_teaches_the_same(database):
    assert await waits_of(database) == Waits({ANN: 0, BOB: 0})
    await save_race(database, raced(1, {ANN: 600, BOB: 1200}, RaceSettings(difficulty="hard")))
    first = await waits_of(database)
    assert first.people == {ANN: 9100, BOB: 0}
    assert first.rival_ms > 0
    await save_race(database, raced(2, {BOB: 1200, ANN: 600}, waits=first.people))
    await set_counted(database, GUILD, 1, False)
    assert await waits_of(database) == first


async def test_only_counted_races_of_this_place_mode_and_controls_are_read(database):
    paces = {ANN: 600, BOB: 1200}
    await save_race(database, raced(1, paces, guild_id=GUILD + 1))
    await save_race(database, raced(2, paces, RaceSettings("big maze")))
    await save_race(database, raced(3, paces, RaceSettings(controls=Controls.STEP)))
    await save_race(database, raced(4, paces, RaceSettings(kind=Kind.DAILY)))
    await save_race(database, raced(5, paces, taps=4))
    await save_race(database, raced(6, paces))
    await set_counted(database, GUILD, 6, False)
    assert await waits_of(database) == Waits({ANN: 0, BOB: 0})


async def test_cave_races_are_read_whatever_controls_they_were_stored_with(database):
    await save_race(database, raced(1, {ANN: 600, BOB: 1200}, RaceSettings("cave", controls=Controls.STEP)))
    waits = await starting_waits(database, GUILD, replace(HANDICAP, mode="cave"), [ANN, BOB], 9000)
    assert waits.people == {ANN: 9100, BOB: 0}


async def test_old_races_are_forgotten_for_each_person_apart(database):
    await save_race(database, raced(1, {ANN: 300, BOB: 1200}))
    for race_id in range(2, 2 + RECENT_RACES):
        await save_race(database, raced(race_id, {ANN: 600}))
    assert (await waits_of(database)).people == {ANN: 9100, BOB: 0}


async def test_handicap_wins_over_people_lengthen_the_wait_and_other_wins_do_not(database):
    for race_id in range(1, 5):
        await save_race(database, raced(race_id, {ANN: 600, BOB: 1200}, RaceSettings()))
    assert (await waits_of(database)).people[ANN] == 9100
    for race_id in range(5, 9):
        await save_race(database, raced(race_id, {ANN: 600, BOB: 1200}))
    assert (await waits_of(database)).people[ANN] > 9100


async def test_a_handicap_race_keeps_its_waits_and_changes_no_board(database):
    saved = raced(1, {ANN: 600, BOB: 1200}, waits={ANN: 4200})
    assert not (await save_race(database, saved)).ratings
    assert await load_race(database, GUILD, 1) == saved
    assert (await exported_rows(database, ANN))["results"][0]["start_ms"] == 4200
    rankings = Rankings(database, GUILD, ANN)
    for board in await rankings.times(HANDICAP), await rankings.wins(HANDICAP), await rankings.ratings():
        assert not board.page
