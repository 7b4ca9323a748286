import pytest

from bot.errors import HostError
from bot.storage.database import StorageError
from bot.storage.schema import bundled_migrations, migrate


async def test_a_failed_migration_leaves_nothing_behind(database):
    good = "CREATE TABLE extra (id INTEGER); -- a comment; with a semicolon\n"
    with pytest.raises(StorageError):
        await migrate(database, [*bundled_migrations(), good + "NOT SQL;"])
    await migrate(database, [*bundled_migrations(), good])
    assert await database.fetch("SELECT COUNT(*) FROM extra") == [(0,)]


async def test_a_database_from_a_newer_version_is_refused(database):
    with pytest.raises(HostError, match="newer Treasure Race"):
        await migrate(database, bundled_migrations()[:-1])
