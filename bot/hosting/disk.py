"""Keeps an SQLite database off a disk that its platform or container will wipe."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from bot.errors import HostError
from bot.hosting.container import IMAGE_VARIABLE, RAILWAY_VOLUME_VARIABLE
from bot.storage.database_location import DatabaseLocation, SqliteFile

MOUNTS = Path("/proc/self/mounts")
_PASSING_FILE_SYSTEMS = {"overlay", "ramfs", "tmpfs"}
_POSTGRES = "set DATABASE_URL to a PostgreSQL database"
_VOLUME = f"attach a volume at /data and set DATABASE_URL=sqlite:////data/treasure-race.db, or {_POSTGRES}"


class Platform(NamedTuple):
    name: str
    variables: tuple[str, ...]
    """It sets these in the environment."""
    fix: str
    own_folders: tuple[str, ...] = ()
    """They may be mounted apart from `/`, and are wiped all the same."""


PLATFORMS = (
    Platform("Heroku", ("DYNO",), _POSTGRES, ("/app",)),
    Platform("Railway", ("RAILWAY_PROJECT_ID", "RAILWAY_ENVIRONMENT", "RAILWAY_ENVIRONMENT_NAME"), _VOLUME),
    Platform(
        "Render", ("RENDER",), _VOLUME, ("/opt/render", "/opt/render/project", "/opt/render/project/src")
    ),
    Platform("Fly.io", ("FLY_MACHINE_ID", "FLY_APP_NAME"), _VOLUME),
    Platform("Koyeb", ("KOYEB_INSTANCE_ID",), _VOLUME),
    Platform("Cloud Run", ("K_SERVICE",), _POSTGRES),
    Platform(
        "Docker",
        (IMAGE_VARIABLE,),
        f"keep it in a volume at /data, as `docker run -v treasure-race:/data` does, or {_POSTGRES}",
    ),
)


def require_lasting_disk(location: DatabaseLocation) -> None:
    platform = next((one for one in PLATFORMS if any(map(os.getenv, one.variables))), None)
    if platform is None or not isinstance(location, SqliteFile):
        return
    file = location.path.resolve()
    if _is_on_a_volume(file.parent, platform):
        return
    fix = platform.fix
    if volume := os.getenv(RAILWAY_VOLUME_VARIABLE):
        fix = f"set DATABASE_URL=sqlite:///{Path(volume, file.name)}"
    raise HostError(
        f"{file} is on no volume, so {platform.name} would wipe it, and every result, "
        f"when it replaces this container; {fix}."
    )


def _is_on_a_volume(folder: Path, platform: Platform) -> bool:
    if volume := os.getenv(RAILWAY_VOLUME_VARIABLE):
        return folder.is_relative_to(Path(volume).resolve())
    file_systems = _file_systems()
    mount = next((one for one in (folder, *folder.parents) if one in file_systems), None)
    if mount is None or mount.as_posix() in ("/", "/tmp", *platform.own_folders):
        return False
    return file_systems[mount] not in _PASSING_FILE_SYSTEMS


def _file_systems() -> dict[Path, str]:
    """The type of each mount. Of two at one folder, the later hides the earlier."""
    found = {}
    with suppress(OSError):
        for line in os.fsdecode(MOUNTS.read_bytes()).splitlines():
            _source, folder, kind = line.split(" ")[:3]
            found[Path(folder.replace(r"\040", " "))] = kind
    return found
