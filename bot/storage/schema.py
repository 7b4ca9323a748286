"""Applies the numbered files in `migrations/`. The database itself records how far it has come."""

import re
from importlib.resources import files

from bot.errors import HostError
from bot.storage.database import Reader, Transaction
from bot.storage.tables import TABLES


def tables_at(version: int) -> list[str]:
    """The tables that hold data, each after any that it refers to."""
    return [table.name for table in TABLES if table.added_in <= version]


def bundled_migrations() -> list[str]:
    scripts = sorted((file for file in files("migrations").iterdir() if file.name.endswith(".sql")), key=str)
    return [script.read_text(encoding="utf-8") for script in scripts]


async def known_version(reader: Reader) -> int:
    [(version,)] = await reader.fetch("SELECT COALESCE(MAX(version), 0) FROM schema_versions")
    if version > (newest := len(bundled_migrations())):
        raise HostError(
            f"The database is from a newer Treasure Race (format {version}, and this one knows {newest}); "
            "upgrade the bot, or point DATABASE_URL at another database."
        )
    return int(version)


async def writable_version(transaction: Transaction) -> int:
    """0 for a new database."""
    await transaction.execute("CREATE TABLE IF NOT EXISTS schema_versions (version INTEGER PRIMARY KEY)")
    # Changes nothing, but fails now on a read-only database rather than at the first finish.
    await transaction.execute("DELETE FROM schema_versions WHERE version < 0")
    return await known_version(transaction)


async def apply_migrations(transaction: Transaction, migrations: list[str], already_applied: int) -> None:
    for version, script in enumerate(migrations[already_applied:], already_applied + 1):
        for statement in filter(str.strip, re.sub(r"--.*", "", script).split(";")):
            await transaction.execute(statement)
        await transaction.execute("INSERT INTO schema_versions (version) VALUES ($1)", version)
