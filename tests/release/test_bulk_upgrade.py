import pytest

from benchmarks.released_database import History
from benchmarks.upgrade import compare, upgrade
from bot.storage.opening import open_database


@pytest.mark.both_databases
async def test_the_upgrade_benchmark_passes_a_whole_database_and_notices_one_changed_value(
    database_url, release
):
    history = History(results=600, guild_id=1 << 22, members=20, now=1_800_000_000, release=release)
    assert [table for table, rows in history.rows.items() if not rows] == []
    await history.write(database_url)
    await upgrade(database_url)
    await compare(database_url, history)
    async with open_database(database_url) as database, database.transaction() as transaction:
        await transaction.execute("UPDATE daily_mazes SET seed = 0 WHERE day = 20800")
    with pytest.raises(AssertionError, match="1 rows of daily_mazes"):
        await compare(database_url, history)
