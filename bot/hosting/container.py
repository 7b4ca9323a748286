"""The image starts as root, because platforms mount volumes as root. This hands them to the bot's user."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from bot.errors import HostError

IMAGE_VARIABLE = "TREASURE_RACE_DATA"
"""The Dockerfile sets it to the data's folder."""
RAILWAY_VOLUME_VARIABLE = "RAILWAY_VOLUME_MOUNT_PATH"
USER_ID = 10001


def leave_root() -> None:
    """Outside the image, or as another user, it does nothing."""
    data = os.getenv(IMAGE_VARIABLE)
    if sys.platform == "win32" or not data or os.getuid() != 0:
        return
    _hand_over(Path(data))
    if volume := os.getenv(RAILWAY_VOLUME_VARIABLE):
        _hand_over(Path(volume))
    try:
        os.setgroups([])
        os.setgid(USER_ID)
        os.setuid(USER_ID)
    except OSError as error:
        raise HostError(
            f"Cannot change from root to the bot's user ({error.strerror}); "
            f"start the container as user {USER_ID}."
        ) from error
    os.environ["HOME"] = data


def _hand_over(folder: Path) -> None:
    """Only what root owns at the top, so a person's own mounted folder stays theirs."""
    with suppress(OSError):  # if the folder is still unwritable, opening the database says so
        for path in [*folder.iterdir(), folder]:
            if path.lstat().st_uid == 0:
                os.lchown(path, USER_ID, USER_ID)
