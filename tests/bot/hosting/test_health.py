import asyncio
import json
import socket
import sqlite3
from contextlib import asynccontextmanager, closing
from types import SimpleNamespace
from unittest.mock import AsyncMock

import ephemeral_port_reserve
import pytest

from bot.hosting.endpoint import PUBLIC_CHECK_EVERY_S, metrics_endpoint
from bot.settings import Settings
from bot.storage.database import StorageError
from bot.storage.opening import open_database
from bot.storage.privacy import servers_with_data
from bot.storage.probe import rehearse_a_save
from bot.storage.races import save_race
from tests.support.records import contents, record
from tests.support.wire import bot_on_the_wire, fetch


async def run(database, statement):
    async with database.transaction() as transaction:
        await transaction.execute(statement)


@asynccontextmanager
async def locked(_database, url):
    with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@asynccontextmanager
async def full(database, _url):
    await run(database, "PRAGMA max_page_count = 1")
    with pytest.raises(StorageError, match="full"):  # noqa: PT012 - it uses up what room is left
        for race_id in range(100, 10_000):
            await save_race(database, record(race_id, 11))
    yield
    await run(database, "PRAGMA max_page_count = 100000")


@asynccontextmanager
async def refusing_results(database, _url):
    await run(database, "ALTER TABLE results ADD CONSTRAINT refuse CHECK (false) NOT VALID")
    yield
    await run(database, "ALTER TABLE results DROP CONSTRAINT refuse")


@pytest.mark.parametrize(
    ("database_url", "fault"),
    [("sqlite", locked), ("sqlite", full), ("postgres", refusing_results)],
    indirect=["database_url"],
)
async def test_health_fails_for_as_long_as_saves_do(database_url, fault, monkeypatch):
    monkeypatch.setattr("bot.storage.sqlite.BUSY_TIMEOUT_S", 0.01)
    port = ephemeral_port_reserve.reserve()
    async with (
        bot_on_the_wire(database_url) as wire,
        metrics_endpoint(Settings(metrics_port=port), wire.bot, wire.database),
    ):
        before = await contents(wire.database)
        assert (await fetch(port, "health"))[0] == 200
        assert await contents(wire.database) == before
        async with fault(wire.database, database_url):
            with pytest.raises(StorageError):
                await save_race(wire.database, record(1, 11))
            status, text = await fetch(port, "health")
            assert (status, json.loads(text)) == (503, {"discord": True, "database": False})
        assert (await fetch(port, "health"))[0] == 200


@pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
async def test_a_check_that_stalls_is_neither_seen_nor_waited_for_by_another_process(database_url):
    async with open_database(database_url) as stalled, open_database(database_url) as other:

        @asynccontextmanager
        async def stalling_before_commit():
            async with stalled.transaction() as transaction:
                yield transaction
                assert await servers_with_data(other) == set()
                await asyncio.wait_for(rehearse_a_save(other), 5)
                await save_race(other, record(1, 11))

        await rehearse_a_save(SimpleNamespace(transaction=stalling_before_commit))
        assert await other.fetch("SELECT id FROM races") == [(1,)]


async def test_a_platforms_port_serves_health_alone_and_a_flood_costs_one_check(wire, monkeypatch):
    port = ephemeral_port_reserve.reserve()
    async with metrics_endpoint(Settings(port=port), wire.bot, wire.database):
        assert await fetch(port, "health") == (200, '{"discord": true, "database": true}')
        assert (await fetch(port, "metrics"))[0] == 404
        save = AsyncMock(side_effect=StorageError("full"))
        monkeypatch.setattr("bot.storage.probe.rehearse_a_save", save)
        await asyncio.sleep(PUBLIC_CHECK_EVERY_S)
        answers = await asyncio.gather(*(fetch(port, "health") for _ in range(5)))
    assert ({status for status, _ in answers}, save.await_count) == ({503}, 1)


async def test_metrics_that_were_put_on_the_platforms_port_stay_there(wire, caplog):
    port = ephemeral_port_reserve.reserve()
    async with metrics_endpoint(Settings(port=port, metrics_port=port), wire.bot, wire.database):
        assert (await fetch(port, "metrics"))[0] == 200
    assert "Cannot serve" not in caplog.text


async def test_a_port_that_another_program_holds_stops_nothing(wire, caplog):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        async with metrics_endpoint(Settings(port=taken.getsockname()[1]), wire.bot, wire.database):
            assert "already in use); change PORT" in caplog.text
