import asyncio
import io
import socket
import sqlite3
from contextlib import closing, redirect_stdout, suppress
from pathlib import Path

import pytest
from discord.http import Route

from bot.cli import main
from bot.storage.opening import open_database

TOKEN = "very.secret.token"


@pytest.fixture
def failure(monkeypatch, capsys):
    """Runs the command where Discord's address is a port of ours that nothing listens on."""

    def run(*arguments, **environment):
        for name, value in {"DISCORD_TOKEN": TOKEN, **environment}.items():
            monkeypatch.setenv(name, value)
        with pytest.raises(SystemExit) as caught:
            main(list(arguments))
        sentence = caught.value.code
        assert "\n" not in sentence
        assert TOKEN not in sentence + "".join(capsys.readouterr())
        return sentence

    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        monkeypatch.setattr(Route, "BASE", f"http://127.0.0.1:{unused.getsockname()[1]}/api/v10")
        yield run


def test_no_token(failure):
    assert "DISCORD_TOKEN is not set" in failure("run", DISCORD_TOKEN="")


def test_a_database_that_cannot_be_written(failure):
    assert "Cannot use the database" in failure("run", DATABASE_URL="sqlite:///no/such/folder/races.db")


def test_a_file_that_is_no_database_is_left_alone(failure):
    Path("notes.txt").write_text("my notes " * 100)
    assert "not a database" in failure("run", DATABASE_URL="sqlite:///notes.txt")
    assert Path("notes.txt").read_text() == "my notes " * 100


def test_an_unknown_kind_of_database(failure):
    assert "sqlite:///treasure-race.db" in failure("run", DATABASE_URL="mysql://localhost/races")


def test_a_database_from_a_newer_version(failure):
    with closing(sqlite3.connect("treasure-race.db")) as database:
        database.executescript(
            "CREATE TABLE schema_versions (version); INSERT INTO schema_versions VALUES (99)"
        )
    assert "upgrade the bot" in failure("run")


@pytest.mark.parametrize(
    "command", ["doctor", "backup żółw.bak", "copy-db żółw.db copy.db", "agent żółw.txt --games 1"]
)
def test_output_that_is_redirected_on_windows_takes_any_letter(command, monkeypatch):
    async def create():
        async with open_database("sqlite:///żółw.db"):
            pass

    asyncio.run(create())
    Path("żółw.txt").write_text("S.T")
    monkeypatch.setenv("DATABASE_URL", "sqlite:///żółw.db")
    output = io.TextIOWrapper(io.BytesIO(), "cp1252", write_through=True)
    with redirect_stdout(output), suppress(SystemExit):  # the doctor finds no token, and so calls nobody
        main(command.split())
    assert r"\u017có\u0142w" in output.buffer.getvalue().decode("cp1252")
