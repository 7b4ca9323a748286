"""Work that every test would do again to the same effect, and waits that no test can observe."""

import asyncio
import json
from contextlib import contextmanager
from functools import cache
from unittest.mock import patch

import aiosqlite
from discord.app_commands import Command

from bot.core.translator import CatalogueTranslator
from bot.language import catalogue
from bot.storage import sqlite
from game import modes


@contextmanager
def shortcuts():
    with _courses_made_once(), commands_translated_once(), _no_waiting_for_the_disk():
        yield


def _courses_made_once():
    """Every test draws the same seeds, and these generators are slow."""
    return patch.multiple(
        modes, generate_cave=cache(modes.generate_cave), generate_rink=cache(modes.generate_rink)
    )


def commands_translated_once():
    """The library asks for each text in each of Discord's locales, twice at every start."""
    translate, known = Command.get_translated_payload, {}

    async def recall(command, tree, translator):
        if type(translator) is not CatalogueTranslator:
            return await translate(command, tree, translator)
        key = catalogue.DIRECTORY, json.dumps(command.to_dict(tree))
        if key not in known:
            known[key] = json.dumps(await translate(command, tree, translator))
        return json.loads(known[key])

    return patch.object(Command, "get_translated_payload", recall)


def _no_waiting_for_the_disk():
    """That guards against a power cut, which no test can cause."""
    others = [pragma for pragma in sqlite._WRITER_PRAGMAS if not pragma.startswith("synchronous")]
    return patch.object(sqlite, "_WRITER_PRAGMAS", ("synchronous = OFF", *others))


@contextmanager
def sqlite_without_threads():
    """Handing a query to a thread costs more than the query, and simulated time waits for it anyway."""

    async def run_here(connection, query, *arguments, **options):
        if not connection._running:
            raise ValueError("Connection closed")
        try:
            return query(*arguments, **options)
        finally:
            await asyncio.sleep(0)  # where others run, and where a cancellation comes too late for the query

    with patch.object(aiosqlite.Connection, "_execute", run_here):
        yield
