"""Applies the numbered files in `migrations/`. The database itself records how far it has come."""

import logging
import re
from importlib.resources import files

from bot.errors import HostError
from bot.storage.database import Database, Transaction

log = logging.getLogger(__name__)


def bundled_migrations() -> list[str]:
    scripts = sorted((file for file in files("migrations").iterdir() if file.name.endswith(".sql")), key=str)
    return [script.read_text(encoding="utf-8") for script in scripts]


async def migrate(database: Database, migrations: list[str]) -> None:
    """Each migration is one transaction, which reads the version anew in case another process is ahead."""
    while True:
        async with database.transaction() as transaction:
            version = await _version(transaction)
            if version > len(migrations):
                raise HostError(
                    f"The database is from a newer Treasure Race (format {version}, and this one knows "
                    f"{len(migrations)}); upgrade the bot, or point DATABASE_URL at another database."
                )
            if version == len(migrations):
                return
            for statement in _statements(migrations[version]):
                await transaction.execute(statement)
            await transaction.execute("INSERT INTO schema_versions (version) VALUES ($1)", version + 1)
        log.info("Database migrated to format %d", version + 1)


async def _version(transaction: Transaction) -> int:
    await transaction.execute("CREATE TABLE IF NOT EXISTS schema_versions (version INTEGER PRIMARY KEY)")
    # Changes nothing, but fails now on a read-only database rather than at the first finish.
    await transaction.execute("DELETE FROM schema_versions WHERE version < 0")
    [(version,)] = await transaction.fetch("SELECT COALESCE(MAX(version), 0) FROM schema_versions")
    return int(version)


def _statements(script: str) -> list[str]:
    return [statement for statement in re.sub(r"--.*", "", script).split(";") if statement.strip()]
