"""A database with no rows for each test. Migrating takes longer than most tests, so it is done once."""

import asyncio
import shutil
from functools import cached_property

from bot.storage.opening import open_database
from bot.storage.schema import bundled_migrations
from bot.storage.tables import TABLES


def _migrated(url):
    async def open_once():
        async with open_database(url):
            return url

    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        return runner.run(open_once())


class SqliteFiles:
    def __init__(self, folder):
        self._template = folder / "races.db"
        _migrated(f"sqlite:///{self._template}")

    def blank(self, folder):
        return f"sqlite:///{folder}/races.db"

    def migrated(self, folder):
        shutil.copy(self._template, folder)
        return self.blank(folder)


class PostgresDatabases:
    def __init__(self, cluster):
        self._cluster = cluster

    @cached_property
    def _blank(self):
        return self._cluster.new_database()

    @cached_property
    def _migrated(self):
        return _migrated(self._cluster.new_database())

    def blank(self, _folder):
        return self._cluster.reuse(self._blank, "DROP SCHEMA public CASCADE; CREATE SCHEMA public")

    def migrated(self, _folder):
        rows = [table.name for table in reversed(TABLES)]
        rows.append("processes")
        rows.append(f"schema_versions WHERE version > {len(bundled_migrations())}")
        return self._cluster.reuse(self._migrated, "".join(f"DELETE FROM {some};" for some in rows))
