"""The daily puzzle when several processes share a database."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from bot.storage.daily import LONGEST_ATTEMPT_S, Claim, claim_attempt
from bot.storage.daily_courses import store_course
from bot.storage.opening import open_database
from game.daily_course import DailyCourse
from tests.support.records import NOON

pytestmark = pytest.mark.both_databases


@pytest.fixture
async def processes(database_url):
    async with AsyncExitStack() as cleanup:
        yield [await cleanup.enter_async_context(open_database(database_url)) for _ in range(3)]


async def test_they_agree_on_the_course(processes):
    for day in range(3):
        stores = [
            store_course(one, day, DailyCourse("ice", seed, "S.T")) for seed, one in enumerate(processes)
        ]
        assert len(set(await asyncio.gather(*stores))) == 1


async def test_one_attempt_counts_when_a_person_starts_in_three_servers_at_once(processes):
    for user_id in range(5):
        claims = [claim_attempt(database, n, user_id, n, NOON) for n, database in enumerate(processes)]
        assert (await asyncio.gather(*claims)).count(Claim.COUNTS) == 1


async def test_an_attempt_that_died_with_its_process_is_given_back_elsewhere_in_time(processes):
    await claim_attempt(processes[0], 1, 11, 1, NOON)
    assert (
        await claim_attempt(processes[1], 2, 11, 2, NOON + LONGEST_ATTEMPT_S - 1) is Claim.RUNNING_ELSEWHERE
    )
    assert await claim_attempt(processes[1], 2, 11, 3, NOON + LONGEST_ATTEMPT_S) is Claim.COUNTS
