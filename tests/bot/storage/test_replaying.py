import asyncio
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from benchmarks.cave_baseline import NearestSafeGem
from bot.models.results import RaceHeader, RaceRecord
from bot.storage.moderation import reset_leaderboards
from bot.storage.opening import open_database
from bot.storage.races import load_race, save_race
from game.cave.world import ACTIONS, MOVES
from game.course import Controls
from game.difficulty import DIFFICULTY_SETTINGS
from game.modes import MODES, RaceSettings, prepare_race
from game.replay import Playback

SETTINGS = st.builds(RaceSettings, *map(st.sampled_from, (list(MODES), list(DIFFICULTY_SETTINGS), Controls)))


def next_action(run, rng, clumsiness):
    if hasattr(run, "maze"):
        return (
            rng.choice(list(MOVES))
            if rng.random() < clumsiness
            else run.maze.toward_target(run.position).value
        )
    if run.cave.over:
        return "restart"
    return rng.choice(ACTIONS) if rng.random() < clumsiness else NearestSafeGem().act(run.cave)


async def through_the_database(url, record):
    async with open_database(url) as database:
        await reset_leaderboards(database, record.header.guild_id, as_of=0)
        await save_race(database, record)
        return await load_race(database, record.header.guild_id, record.header.id)


@pytest.mark.both_databases
@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(SETTINGS, st.integers(0, 2**62), st.floats(0, 0.5))
def test_replaying_the_stored_inputs_gives_the_stored_result(database_url, race_settings, seed, clumsiness):
    race, rng, clock = prepare_race(race_settings, seed), Random(seed), 0
    people = [race.join(user_id, "someone") for user_id in (1, 2)]
    while not race.outcome:
        clock += rng.randrange(1, 900)
        racer = rng.choice([person for person in people if person.racing])
        race.play(racer, next_action(racer.run, rng, clumsiness), clock)
    stored = asyncio.run(
        through_the_database(database_url, RaceRecord.of(RaceHeader(1, 1, race_settings, seed, 0), race))
    )

    inputs = {racer.seat: racer.inputs for racer in stored.racers}
    playback, finished_at = Playback(stored.header.settings, stored.layout, stored.header.seed, inputs), {}
    for at_ms in sorted({at_ms for own in inputs.values() for at_ms, _ in own}):
        playback.advance(at_ms)
        finished_at = {seat: at_ms for seat, run in playback.runs.items() if run.finished} | finished_at
    for racer in stored.racers:
        assert (finished_at.get(racer.seat), playback.runs[racer.seat].steps) == (racer.time_ms, racer.steps)
    assert [racer.time_ms for racer in stored.racers if racer.place] == sorted(finished_at.values())
