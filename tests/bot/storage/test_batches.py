import asyncio
from contextlib import asynccontextmanager
from functools import partial

import pytest

from bot.storage.daily import claim_attempt
from bot.storage.database import StorageError
from bot.storage.moderation import reset_leaderboards
from bot.storage.privacy import delete_server, departed_by, note_presence, servers_with_data
from bot.storage.races import save_race
from tests.support.records import GUILD, NOON, contents, record

pytestmark = pytest.mark.both_databases


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr("bot.storage.batches.BATCH_ROWS", 2)


async def race(database, *race_ids):
    for race_id in race_ids:
        await save_race(database, record(race_id, 11, 20 + race_id))


@pytest.mark.parametrize("clear", [partial(reset_leaderboards, as_of=0), partial(delete_server, today=0)])
async def test_another_server_saves_while_one_is_being_cleared(database, clear):
    await race(database, *range(1, 21))
    clearing = asyncio.create_task(clear(database, GUILD))
    races_left = "SELECT id FROM races WHERE guild_id = $1"
    while len(await database.fetch(races_left, GUILD)) == 20:
        pass
    await save_race(database, record(100, 11, 12, guild_id=GUILD + 1))
    assert await database.fetch(races_left, GUILD)
    await clearing
    assert await servers_with_data(database) == {GUILD + 1}


@pytest.mark.parametrize(
    ("clear", "writes"), [(partial(reset_leaderboards, as_of=0), 2), (partial(delete_server, today=0), 1)]
)
async def test_an_interruption_leaves_an_earlier_history_and_a_second_try_does_the_rest(
    database, clear, writes, monkeypatch
):
    """It fails after the first batch of races, before which a reset writes its mark."""
    await race(database, 1, 2, 3)
    earlier = await contents(database)
    await race(database, 4, 5)
    await note_presence(database, [], [GUILD], NOON)
    working = [database.transaction() for _ in range(writes)]

    @asynccontextmanager
    async def failing_after_those():
        if not working:
            raise StorageError("disk I/O error")
        async with working.pop() as transaction:
            yield transaction

    with monkeypatch.context() as patched:
        patched.setattr(database, "transaction", failing_after_those)
        with pytest.raises(StorageError):
            await clear(database, GUILD)
    left = await contents(database)
    for table in "races", "results", "rating_changes", "ratings":
        assert left[table] == earlier[table]
    assert await departed_by(database, NOON) == [GUILD]
    await clear(database, GUILD)
    assert not await servers_with_data(database)


async def test_a_reset_takes_more_daily_attempts_than_one_batch_off_the_boards(database):
    for user_id in range(1, 6):
        await claim_attempt(database, GUILD, user_id, user_id, NOON)
    async with database.transaction() as transaction:
        await transaction.execute("UPDATE daily_attempts SET closed = 1")
    await reset_leaderboards(database, GUILD, as_of=0)
    assert await database.fetch("SELECT counted FROM daily_attempts") == [(0,)] * 5
