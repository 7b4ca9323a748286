"""A card reads few runs, and still shows what a look at all of them would."""

import re
import sqlite3
from contextlib import closing
from dataclasses import replace
from random import Random

import pytest

from bot.models.challenges import TIMES_SHOWN, BestTime, Challenge
from bot.models.locations import Location
from bot.models.times import shown_ms
from bot.storage.bans import set_banned
from bot.storage.challenge_times import QUICKEST_RUNS
from bot.storage.challenges import add_challenge, load_challenge, save_try
from bot.storage.database_location import locate
from bot.storage.moderation import hide_member, set_counted
from bot.storage.races import save_race
from game.modes import Kind, RaceSettings
from tests.support.records import GUILD, NOON, record, with_header

CHALLENGE = Challenge(10, Location(GUILD), 1, "user 1", RaceSettings(), 1, "..")


def try_at(race_id, user_id, time_ms=5000):
    saved = record(race_id, user_id, first_ms=time_ms)
    return with_header(saved, settings=RaceSettings(kind=Kind.CHALLENGE), event_id=CHALLENGE.id)


def with_first_held(saved):
    first, *others = saved.racers
    return replace(saved, racers=(replace(first, place=None, time_ms=None, held_ms=first.time_ms), *others))


async def times_on_card(reader, *also_of):
    return list((await load_challenge(reader, Location(GUILD), CHALLENGE.id, NOON, also_of)).times)


def ranked(runs, first_tries):
    """Everyone's best, from runs that are each a time, a race and a person."""
    bests = {}
    for time_ms, race_id, user_id in sorted(runs):
        rank = 1 + sum(shown_ms(one.time_ms) < shown_ms(time_ms) for one in bests.values())
        best = BestTime(rank, user_id, f"user {user_id}", time_ms, first_tries[user_id] == race_id)
        bests.setdefault(user_id, best)
    return list(bests.values())


@pytest.mark.both_databases
@pytest.mark.parametrize("quickest_runs", [3, 20], ids=["everyone is looked up", "the quickest suffice"])
async def test_a_card_has_the_leaders_and_anyones_rank_among_all(database, monkeypatch, quickest_runs):
    monkeypatch.setattr("bot.storage.challenge_times.QUICKEST_RUNS", quickest_runs)
    rng = Random(1)
    people = range(1, 26)
    await add_challenge(database, CHALLENGE, NOON)
    runs = []
    first_tries = {}
    for race_id in range(11, 91):
        user_id = rng.choice(people)
        time_ms = rng.randrange(5000, 5100)
        first_tries.setdefault(user_id, race_id)
        saved = try_at(race_id, user_id, time_ms)
        fate = rng.choice(["counts", "counts", "counts", "void", "held", "restored"])
        await save_try(database, with_first_held(saved) if fate == "held" else saved)
        if fate in ("void", "restored"):
            await set_counted(database, GUILD, race_id, False)
        if fate == "restored":
            await set_counted(database, GUILD, race_id, True)
        if fate in ("counts", "restored"):
            runs.append((time_ms, race_id, user_id))
    banned, _, hidden, *_ = (one.user_id for one in ranked(runs, first_tries))
    await set_banned(database, GUILD, banned, True)
    await hide_member(database, GUILD, hidden, "")

    everyone = ranked([run for run in runs if run[2] not in (banned, hidden)], first_tries)
    assert len({one.rank for one in everyone[TIMES_SHOWN:]}) < len(everyone[TIMES_SHOWN:]), "nobody ties"
    for viewer in people:
        own = [one for one in everyone[TIMES_SHOWN:] if one.user_id == viewer]
        assert await times_on_card(database, viewer) == everyone[:TIMES_SHOWN] + own


@pytest.mark.both_databases
async def test_a_held_run_takes_nobody_else_in_its_race_off_the_card(database):
    await save_race(database, with_first_held(record(5, 1, 2)))
    await add_challenge(database, replace(CHALLENGE, from_race=5), NOON)
    assert [one.user_id for one in await times_on_card(database)] == [2]


@pytest.mark.parametrize("people", [3, 1000])
async def test_reading_a_card_takes_no_more_steps_after_many_runs(database, database_url, people):
    async def steps():
        counted = []

        class Counting:
            async def fetch(self, sql, *values):
                return connection.execute(re.sub(r"\$(\d)", r"?\1", sql), values).fetchall()

        with closing(sqlite3.connect(locate(database_url).path)) as connection:
            connection.execute("SELECT 1 FROM challenges")  # reads the schema
            connection.set_progress_handler(lambda: counted.append(1), 1)
            assert len(await times_on_card(Counting())) == min(people, TIMES_SHOWN)
        return len(counted)

    await add_challenge(database, CHALLENGE, NOON)
    race_ids = range(11, 250)
    for race_id in race_ids[: QUICKEST_RUNS + 1]:
        await save_try(database, try_at(race_id, 1 + race_id % people))
    few = await steps()
    for race_id in race_ids[QUICKEST_RUNS + 1 :]:
        await save_try(database, try_at(race_id, 1 + race_id % people))
    assert await steps() <= few
