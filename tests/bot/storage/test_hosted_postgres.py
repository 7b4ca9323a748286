import asyncio
import socket
from pathlib import Path

import pytest

from bot.errors import HostError
from bot.hosting.data import backup
from bot.storage.leaderboards import Rankings
from bot.storage.opening import open_database
from game.modes import RaceSettings
from tests.support.postgres import PASSWORD
from tests.support.records import GUILD, contents, fill_every_table
from tests.support.simulated import simulated_discord

NEON = "sslmode=require&channel_binding=require"


@pytest.fixture(scope="module")
def url(postgres):
    return postgres.new_database()


async def is_encrypted(url):
    async with open_database(url) as database:
        [(encrypted,)] = await database.fetch("SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()")
    return encrypted


@pytest.mark.parametrize(
    "options",
    [
        "sslmode=require",
        "connect_timeout=10",
        "sslmode=require&supa=base-pooler.x&pgbouncer=true",
        "schema=public&connection_limit=1&pool_timeout=0&sslaccept=accept_invalid_certs",
        "ssl=true&keepalives=1&gssencmode=disable&channel_binding=prefer",
        "sslmode=no-verify&options=-c%20jit%3Doff&application_name=races",
    ],
)
async def test_a_providers_url_works_as_pasted(url, options):
    assert await is_encrypted(f"{url}?{options}")


@pytest.mark.parametrize("options", [NEON, "sslmode=verify-full", "sslrootcert=system", "sslaccept=strict"])
async def test_a_url_that_asks_who_answers_needs_a_trusted_certificate(url, postgres, monkeypatch, options):
    with pytest.raises(HostError, match=r"not trusted.*sslrootcert=FILE"):
        await is_encrypted(f"{url}?{options}")
    monkeypatch.setenv("SSL_CERT_FILE", str(postgres.certificate))
    assert await is_encrypted(f"{url}?{options}")
    with pytest.raises(HostError, match="Hostname mismatch"):
        await is_encrypted(f"{url.replace('127.0.0.1', 'localhost')}?{options}")


async def test_the_stand_in_for_channel_binding_is_logged_and_takes_a_named_authority(url, postgres, caplog):
    caplog.set_level("INFO", "bot")
    assert await is_encrypted(f"{url}?{NEON}&sslrootcert={postgres.certificate}")
    assert "verifies the database's certificate instead" in caplog.text


async def test_channel_binding_in_the_environment_counts_too(url, monkeypatch):
    monkeypatch.setenv("PGCHANNELBINDING", "require")
    with pytest.raises(HostError, match="not trusted"):
        await is_encrypted(url)


@pytest.mark.parametrize(
    "options",
    [
        "gssencmode=require",
        "require_auth=scram-sha-256",
        "sslidentity=client.p12",
        "channel_binding=requir",
        "channel_binding=require&sslmode=disable",
        "sslmode=requir",
        "connect_timeout=soon",
        "colour=blue",
    ],
)
async def test_an_option_that_cannot_be_honoured_is_refused_by_name(url, options):
    with pytest.raises(HostError, match=options.partition("=")[0]) as caught:
        await is_encrypted(f"{url}?{options}")
    assert PASSWORD not in str(caught.value)


async def test_the_connect_timeout_is_kept():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"postgresql://racer@127.0.0.1:{silent.getsockname()[1]}/races?connect_timeout=1"
        with pytest.raises(HostError, match="no answer in time"):
            await asyncio.wait_for(is_encrypted(url), 10)


async def test_a_named_schema_holds_the_tables(url):
    async with open_database(url) as database, database.transaction() as transaction:
        await transaction.execute('CREATE SCHEMA "Game"')
    async with open_database(f"{url}?schema=Game") as database:
        assert await database.fetch(
            "SELECT 1 FROM pg_tables WHERE schemaname = 'Game' AND tablename = 'races'"
        )


async def test_a_race_is_saved_and_ranked_through_a_transaction_pooler(postgres):
    with postgres.pooler(postgres.new_database()) as url:
        async with simulated_discord(f"{url}?pgbouncer=true&connect_timeout=10") as sim:
            assert "🥇" in (await sim.play(sim.ann, sim.bob)).text
            assert "Bob" in (await sim.slash(sim.ann, "leaderboard")).text


async def test_reads_and_backups_share_a_poolers_connections(postgres):
    with postgres.pooler(postgres.new_database()) as url:
        async with open_database(url) as database:
            await fill_every_table(database)
            rankings = Rankings(database, GUILD, 11)
            boards = await asyncio.gather(*(rankings.times(RaceSettings()) for _ in range(40)))
            assert {board.total for board in boards} == {3}
            await backup(url, Path("races.bak"))
            async with open_database("sqlite:///races.bak") as copy:
                assert await contents(copy) == await contents(database)
            assert await database.fetch("SELECT name FROM pg_prepared_statements") == []
