"""Disks that are wiped, and the image and Compose file that keep results off them."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import bot
from bot.cli import main
from bot.errors import HostError
from bot.hosting import disk
from bot.hosting.container import IMAGE_VARIABLE, USER_ID
from bot.hosting.disk import require_lasting_disk
from bot.service import SHUTDOWN_GRACE_S
from bot.storage.database_location import locate
from bot.storage.opening import open_database

ROOT = Path(bot.__file__).parents[1]
MOUNTS = r"""overlay / overlay rw 0 0
/dev/sda1 /tmp ext4 rw 0 0
/dev/sda1 /app ext4 rw 0 0
/dev/sda1 /opt/render/project/src ext4 rw 0 0
/dev/sdb /data ext4 rw 0 0
/dev/sdc /my\040races ext4 rw 0 0
tmpfs /data/scratch tmpfs rw 0 0
/dev/sdd /srv/races.db ext4 rw 0 0
"""
PLATFORMS = {
    "DYNO": "Heroku",
    "RAILWAY_PROJECT_ID": "Railway",
    "RENDER": "Render",
    "FLY_MACHINE_ID": "Fly.io",
    "KOYEB_INSTANCE_ID": "Koyeb",
    "K_SERVICE": "Cloud Run",
    IMAGE_VARIABLE: "Docker",
}

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="containers run Linux")


@pytest.fixture(autouse=True)
def mounts(monkeypatch, tmp_path_factory):
    file = tmp_path_factory.mktemp("proc") / "mounts"
    file.write_text(MOUNTS)
    monkeypatch.setattr(disk, "MOUNTS", file)
    monkeypatch.setattr("bot.cli.leave_root", lambda: None)


@pytest.mark.parametrize("variable", PLATFORMS)
def test_the_bot_does_not_start_on_a_disk_that_is_wiped(monkeypatch, variable):
    monkeypatch.setenv(variable, "1")
    with pytest.raises(SystemExit, match=f"{PLATFORMS[variable]} would wipe it.*PostgreSQL"):
        main(["run"])
    assert not list(Path().iterdir())


@pytest.mark.parametrize("url", ["sqlite:////data/a/x.db", "sqlite:////my races/x.db", "postgres://db/races"])
@pytest.mark.parametrize("variable", PLATFORMS)
def test_a_volume_or_postgres_gets_past_the_check(monkeypatch, variable, url):
    monkeypatch.setenv(variable, "1")
    monkeypatch.setenv("DATABASE_URL", url)
    with pytest.raises(SystemExit, match="DISCORD_TOKEN is not set"):
        main(["run"])


@pytest.mark.parametrize(
    ("variable", "path"),
    [
        ("DYNO", "/app/x.db"),
        ("RENDER", "/opt/render/project/src/x.db"),
        (IMAGE_VARIABLE, "/tmp/x.db"),
        (IMAGE_VARIABLE, "/data/scratch/x.db"),
        (IMAGE_VARIABLE, "/data/../database/x.db"),
        (IMAGE_VARIABLE, "/srv/races.db"),  # its -wal file would be lost
    ],
)
def test_not_every_mount_is_a_volume(monkeypatch, variable, path):
    monkeypatch.setenv(variable, "1")
    with pytest.raises(HostError, match="on no volume"):
        require_lasting_disk(locate(f"sqlite:///{path}"))


def test_railway_says_where_its_volume_is(monkeypatch):
    monkeypatch.setenv("RAILWAY_PROJECT_ID", "1")
    monkeypatch.setenv("RAILWAY_VOLUME_MOUNT_PATH", "/kept")
    require_lasting_disk(locate("sqlite:////kept/x.db"))
    with pytest.raises(HostError, match=r"set DATABASE_URL=sqlite:////kept/x\.db"):
        require_lasting_disk(locate("sqlite:///x.db"))


def test_the_image_announces_itself_and_compose_leaves_dollars_alone():
    dockerfile = (ROOT / "Dockerfile").read_text()
    assert f"\nENV {IMAGE_VARIABLE}=/data\n" in dockerfile
    assert not re.search("^(VOLUME|USER)", dockerfile, re.MULTILINE)
    assert "format: raw" in (ROOT / "compose.yaml").read_text()


def test_the_image_takes_over_a_volume_that_root_mounted_and_leaves_root():
    if os.getuid() != 0:
        pytest.skip("it takes root to leave it")
    Path("restored.db").touch()
    Path("anns.txt").touch()
    os.chown("anns.txt", 1000, 1000)
    result = subprocess.run(
        [
            sys.executable,
            "-P",
            "-c",
            "import bot.cli\ntry: bot.cli.main(['run'])\nfinally: open('new', 'w')",
        ],
        env={**os.environ, IMAGE_VARIABLE: "."},
        capture_output=True,
        text=True,
        check=False,
    )
    owners = {path.name: path.stat().st_uid for path in Path().iterdir()}
    assert owners == {"restored.db": USER_ID, "anns.txt": 1000, "new": USER_ID}, result.stderr


def test_railway_and_compose_leave_the_races_time_to_finish():
    """Railway's own default is to kill at once."""
    railway = json.loads((ROOT / "railway.json").read_text(encoding="utf-8"))
    compose = re.search(r"stop_grace_period: (\d+)s", (ROOT / "compose.yaml").read_text(encoding="utf-8"))
    assert railway["deploy"]["drainingSeconds"] == int(compose[1]) > SHUTDOWN_GRACE_S


async def test_the_manuals_docker_backup_works_twice_and_leaves_nothing_in_the_volume():
    manual = (ROOT / "docs/staying-online.md").read_text(encoding="utf-8")
    commands = re.search(r"# Take a backup out\.\n(.*?)\n#", manual, re.DOTALL)[1]
    stand_ins = f"""
        treasure-race() {{ "{sys.executable}" -P -m bot "$@"; }}
        docker() {{ if [ $2 = cp ]; then cp "${{3#bot:/}}" $4; else (cd data; "${{@:4}}"); fi; }}
    """
    Path("data").mkdir()
    async with open_database("sqlite:///data/treasure-race.db"):
        pass
    subprocess.run(["bash", "-c", f"{stand_ins}\n{commands}\nsleep 1\n{commands}"], check=True)
    assert len(list(Path().glob("*.bak"))) == 2
    assert not list(Path("data").glob("*.bak"))
