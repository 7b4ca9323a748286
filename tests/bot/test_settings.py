from pathlib import Path

import pytest

from bot.errors import HostError
from bot.settings import load_settings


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
