"""From `DATABASE_URL` to a database that is ready for use."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

from bot.errors import HostError
from bot.storage.database import Database, StorageError
from bot.storage.schema import bundled_migrations, migrate
from bot.storage.sqlite import Sqlite

SQLITE_PREFIX = "sqlite:///"


def sqlite_path(url: str) -> Path:
    if not url.startswith(SQLITE_PREFIX) or url.removeprefix(SQLITE_PREFIX) in ("", ":memory:"):
        raise HostError(
            "DATABASE_URL must name a file, as in sqlite:///treasure-race.db "
            "(four slashes for an absolute path)."
        )
    return Path(url.removeprefix(SQLITE_PREFIX)).expanduser()


@asynccontextmanager
async def open_database(url: str) -> AsyncIterator[Database]:
    """Opens the database, creating or migrating it as needed."""
    path = sqlite_path(url)
    async with AsyncExitStack() as cleanup:
        try:
            database = await Sqlite.open(path)
            cleanup.push_async_callback(database.close)
            await migrate(database, bundled_migrations())
        except StorageError as error:
            raise HostError(
                f"Cannot write the database {path} ({error}); check that its folder exists and that "
                "this user may write there, or change DATABASE_URL."
            ) from error
        yield database
