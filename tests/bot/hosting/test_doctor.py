import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.demo.offline import payloads
from bot.demo.offline.redirect import redirected
from bot.demo.offline.world import APPLICATION_ID, BOT_TOKEN
from bot.errors import HostError
from bot.hosting.doctor import doctor
from tests.support.commands import COMMAND_NAMES
from tests.support.postgres import PASSWORD
from tests.support.programs import output_at_exit
from tests.support.wire import until

INVITE = f"client_id={APPLICATION_ID}&scope=bot+applications.commands&permissions=0"


@pytest.fixture
def faults(offline, monkeypatch, capsys):
    """Runs the doctor, and gives each fault's advice by its subject."""

    async def run(**environment):
        for name, value in {"DISCORD_TOKEN": BOT_TOKEN, **environment}.items():
            monkeypatch.setenv(name, value)
        with redirected(offline.discord.port), pytest.raises(HostError):
            await doctor()
        output = capsys.readouterr().out
        assert not any(secret in output for secret in (BOT_TOKEN, PASSWORD, "hush"))
        found = [line.removeprefix("FAULT").strip() for line in output.splitlines() if "FAULT" in line]
        return dict(line.split(": ", 1) for line in found)

    return run


@pytest.mark.both_databases
async def test_the_only_fault_before_a_first_run_is_mended_by_it(offline, database_url):
    async with offline.bot_process(database_url, "doctor") as before:
        output = await output_at_exit(before)
    assert before.returncode == 1
    assert "FAULT  Commands: Discord lacks /challenge, /cup, /daily" in output
    assert INVITE in output
    assert not list(Path().iterdir())
    async with offline.bot_process(database_url, "run"):
        await until(lambda: offline.discord.gateway.shards)
        async with offline.bot_process(database_url, "doctor") as after:
            output = await output_at_exit(after)
    assert (after.returncode, output.count("ok  ")) == (0, 7), output
    assert "Bot: running on this database" in output
    assert "up to date" in output
    assert INVITE in output


async def test_one_fault_does_not_hide_another(faults):
    found = await faults(DISCORD_TOKEN="hush", DATABASE_URL="sqlite:///no/folder/races.db")
    assert "that its folder exists" in found["Database"]
    assert "rejected DISCORD_TOKEN" in found["Token"]


async def test_a_bad_setting(faults):
    assert re.search("LOG_LEVEL.*SHARD_COUNT", (await faults(SHARD_IDS="0", LOG_LEVEL="loud"))["Settings"])


async def test_a_misspelt_setting(faults):
    Path(".env").write_text("DATABSE_URL=hush\nSHARD_ID=0\nPGPASSWORD=hush\nDISCORD_APP_ID=1")
    fixes = "DATABSE_URL to DATABASE_URL in line 1 of .env, and SHARD_ID to SHARD_IDS in line 2 of .env."
    assert fixes in (await faults())["Settings"]


async def test_a_disk_that_is_wiped(faults):
    assert "Heroku would wipe it" in (await faults(DYNO="worker.1"))["Database"]


async def test_a_metrics_host_must_be_this_machine(faults):
    assert "Settings" not in await faults(METRICS_PORT="9100")
    found = await faults(METRICS_PORT="9100", METRICS_HOST="192.0.2.1")  # reserved for examples
    assert "change METRICS_HOST" in found["Settings"]


async def test_the_database_is_left_as_it_was(faults):
    with closing(sqlite3.connect("other.db")) as other:
        other.execute("CREATE TABLE notes (note)")
    before = Path("other.db").read_bytes()
    await faults(DATABASE_URL="sqlite:///other.db")
    assert Path("other.db").read_bytes() == before


async def test_too_old_an_sqlite(faults, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    assert "needs 3.35 or newer" in (await faults())["Database"]


async def test_a_database_that_cannot_hold_emoji(faults, postgres):
    url = postgres.new_database("ENCODING 'LATIN1' TEMPLATE template0")
    assert "ENCODING 'UTF8'" in (await faults(DATABASE_URL=url))["Database"]


@pytest.mark.parametrize(
    ("switch", "value", "advice"),
    [
        ("interactions_endpoint_url", "https://example.org", "clear Interactions Endpoint URL"),
        ("bot_require_code_grant", True, "turn off Requires OAuth2 Code Grant"),
        ("integration_types_config", {"1": {}}, "tick Guild Install"),
    ],
)
async def test_a_switch_in_the_developer_portal(faults, monkeypatch, switch, value, advice):
    monkeypatch.setitem(payloads.APPLICATION, switch, value)
    assert advice in (await faults())["Application"]


@pytest.mark.parametrize(
    ("public", "note"), [(True, "past 100 servers"), (False, "only for the application's")]
)
async def test_public_bot_is_a_note_either_way(offline, monkeypatch, capsys, public, note):
    monkeypatch.setitem(payloads.APPLICATION, "bot_public", public)
    monkeypatch.setenv("DISCORD_TOKEN", BOT_TOKEN)
    with redirected(offline.discord.port), pytest.raises(HostError):  # as no command is registered yet
        await doctor()
    assert re.search(f"note   Application: Public Bot .*{note}", capsys.readouterr().out)


def installing(*scopes):
    return {"scopes": ["applications.commands", *scopes], "permissions": "0"}


@pytest.mark.parametrize(
    ("portal", "advised"),
    [
        ({"integration_types_config": {"0": {"oauth2_install_params": installing()}}}, True),
        ({"integration_types_config": {"0": {}}, "install_params": installing()}, True),
        ({"integration_types_config": {"0": {"oauth2_install_params": installing("bot")}}}, False),
        ({"integration_types_config": {"0": {}}}, False),
        ({"install_params": installing(), "custom_install_url": "https://example.org"}, False),
    ],
)
async def test_an_add_app_button_without_the_bot_is_no_fault(offline, monkeypatch, capsys, portal, advised):
    monkeypatch.setattr(payloads, "APPLICATION", payloads.APPLICATION | portal)
    monkeypatch.setenv("DISCORD_TOKEN", BOT_TOKEN)
    with redirected(offline.discord.port), pytest.raises(HostError):  # as no command is registered yet
        await doctor()
    output = capsys.readouterr().out
    assert "ok     Application" in output
    assert ("add the scope `bot`" in output) == advised


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        (PASSWORD, "hush", "password authentication failed"),
        ("/races_", "/absent_", "does not exist"),
        (PASSWORD, "hush@hush", "percent-encoded"),
        (PASSWORD, "hush/hush", "percent-encoded"),
        (PASSWORD, "hush#hush", "percent-encoded"),
        ("127.0.0.1:", "127.0.0.1:hush", "malformed"),
    ],
)
async def test_a_mistake_in_a_postgres_url(faults, postgres, right, wrong, cause):
    url = postgres.new_database().replace(right, wrong)
    assert cause in (await faults(DATABASE_URL=url))["Database"]


async def test_user_installs_are_explained_while_off_and_need_a_restart_once_on(offline, monkeypatch, capsys):
    monkeypatch.setenv("DISCORD_TOKEN", BOT_TOKEN)
    description = "Race your friends and the agent to the treasure"
    offline.discord.world.commands = {
        name: {"id": "1", "name": name, "description": description, "integration_types": [0]}
        for name in COMMAND_NAMES
    }
    with redirected(offline.discord.port):
        await doctor()
        while_off = capsys.readouterr().out
        offline.conditions.user_installs = True
        with pytest.raises(HostError):
            await doctor()
        before_restart = capsys.readouterr().out
        for command in offline.discord.world.commands.values():
            command["integration_types"] = [0, 1]
        await doctor()
        once_on = capsys.readouterr().out
    assert "tick User Install" in while_off
    assert "not registered for it; restart the bot" in before_restart
    assert "User Install" not in once_on
    for output in while_off, once_on:
        assert INVITE in output
        assert f"client_id={APPLICATION_ID}&scope=applications.commands&integration_type=1" in output
