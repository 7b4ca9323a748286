from pathlib import Path

import pytest

from bot.errors import HostError
from bot.settings import load_settings
from bot.storage.database_location import SqliteFile, locate


@pytest.mark.parametrize(
    "content",
    [
        b"DISCORD_TOKEN=a.b-c",
        b'\xef\xbb\xbfDISCORD_TOKEN="a.b-c"\r\nDATABASE_URL=\r\n',
        b"# mine\n  DISCORD_TOKEN = ' a.b-c '  \nOTHER=1\n",
        b"export discord_token=a.b-c # secret\n",
        "DISCORD_TOKEN=“a.b-c”\n".encode(),
    ],
)
def test_env_files_as_people_save_them(content):
    Path(".env").write_bytes(content)
    settings = load_settings()
    assert settings.require_token() == "a.b-c"
    assert settings.database_url.get_secret_value() == "sqlite:///treasure-race.db"
    assert "a.b-c" not in repr(settings)


def test_the_environment_wins_over_the_file(monkeypatch):
    Path(".env").write_text("DISCORD_TOKEN=file")
    monkeypatch.setenv("DISCORD_TOKEN", ' "environment" ')
    assert load_settings().require_token() == "environment"


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ("DISCORD_TOKEN=hush".encode("utf-16"), "not UTF-8"),
        (b"DISCORD_TOKEN=Bot hush", "holds a space"),
        (b"DISCORD_TOKEN=hush\nLOG_LEVEL=hush", "LOG_LEVEL is not valid"),
    ],
)
def test_bad_settings_name_the_cause_and_not_the_value(content, complaint):
    Path(".env").write_bytes(content)
    with pytest.raises(HostError, match=complaint) as caught:
        load_settings().require_token()
    assert "hush" not in str(caught.value).lower()


@pytest.mark.parametrize("typed", ["0,1,2", "2, 1, 0,", "0-2", "[0, 1, 2]", '"0 1 - 2"', "0-1,1-2"])
def test_shards_as_people_list_them(typed):
    Path(".env").write_text(f"SHARD_IDS={typed}\nSHARD_COUNT=4")
    assert load_settings().shard_ids == [0, 1, 2]


@pytest.mark.parametrize("typed", ["4", "-1", "3-1", "one", "0-99999999999"])
def test_shards_that_do_not_exist(typed):
    Path(".env").write_text(f"SHARD_IDS={typed}\nSHARD_COUNT=4")
    with pytest.raises(HostError, match=r"SHARD_IDS .* from 0 to 3"):
        load_settings()


def location_from(content):
    Path(".env").write_text(content, encoding="utf-8")
    return locate(load_settings().database_url.get_secret_value())


@pytest.mark.parametrize(
    "content",
    [
        "set DATABASE_URL=sqlite:///x.db",
        'SET "DATABASE_URL=sqlite:///x.db"',
        '$env:DATABASE_URL = "sqlite:///x.db";',
        "DATABASE_URL: sqlite:///x.db",
        "DATABASE_URL\u00a0=\u00a0„sqlite:///x.db“",
        "DATABASE_URL='sqlite:///x.db' # Ann's",
        "DATABASE_URL=SQLite+aiosqlite:///x.db",
        "NAME=x\nDATABASE_URL=sqlite:///${NAME}${UNSET:-.db}",
        'KEY="one\ntwo"\nOTHER=${UNSET}\nREM DATABASE_URL is below\nDATABASE_URL=sqlite:///x.db',
        "DATABASE_URI=another program's\nDATABASE_URL=sqlite:///x.db",
    ],
)
def test_the_database_that_was_meant_is_opened(content):
    assert location_from(content) == SqliteFile(Path("x.db"))


@pytest.mark.parametrize("quote", ["", '"', "'"])
def test_a_windows_path_keeps_its_backslashes(quote):
    path = r"C:\temp\new\races #1.db" if quote else r"C:\temp\new\races.db"
    assert location_from(f"DATABASE_URL={quote}sqlite:///{path}{quote}") == SqliteFile(Path(path))


@pytest.mark.parametrize("scheme", ["postgresql+asyncpg", "postgresql+psycopg2", "PostgreSQL"])
def test_another_programs_postgres_url(scheme):
    assert location_from(f"DATABASE_URL={scheme}://u:pa$s@db/races").url == "postgresql://u:pa$s@db/races"


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("setx DATABASE_URL sqlite:///hush.db", "Line 2 of .env cannot be read"),
        ("DATABASE URL=sqlite:///hush.db", "Line 2 of .env cannot be read"),
        ("database-url: sqlite:///hush.db", "Line 2 of .env cannot be read"),
        ("DATABASE_URL=\npostgresql://u:hush@db/races", "Line 3 of .env cannot be read"),
        ("DISCORD_TOKEN=hushDATABASE_URL=sqlite:///x.db", "Line 2 of .env runs on into DATABASE_URL"),
        ("DATABASE_URL=sqlite:///${HUSH}/x.db", "Line 2 of .env refers to"),
        ("DATABASE_URI=sqlite:///hush.db", "DATABASE_URI to DATABASE_URL in line 2"),
        ("MAX_RACES=hush", "MAX_RACES is not valid .* in line 2 of .env"),
        ("DATABASE_URL=sqlite:///x.db?timeout=5", "takes no options"),
        ("DATABASE_URL=hush".encode("utf-16-le").decode(), "not UTF-8"),
    ],
)
def test_a_line_that_may_mean_something_else_stops_the_bot(line, complaint):
    with pytest.raises(HostError, match=complaint) as caught:
        location_from(f"# mine\n{line}")
    assert "hush" not in str(caught.value).lower()


def test_the_environment_is_read_like_the_file_that_docker_fills_it_from(monkeypatch):
    monkeypatch.setenv("DATABASE_URI", "sqlite:///y.db")
    with pytest.raises(HostError, match="DATABASE_URI to DATABASE_URL in the environment"):
        load_settings()
    monkeypatch.setenv("DATABASE_URL", '"sqlite:///x.db" # mine')
    assert location_from("") == SqliteFile(Path("x.db"))


@pytest.mark.parametrize(("typed", "level"), [("warn", "WARNING"), ("Critical", "ERROR"), ("debug", "DEBUG")])
def test_log_levels_as_other_programs_spell_them(typed, level):
    Path(".env").write_text(f"LOG_LEVEL={typed}")
    assert load_settings().log_level == level


def test_a_virtual_environment_called_env_is_no_settings_file():
    Path(".env").mkdir()
    assert load_settings().log_level == "INFO"
