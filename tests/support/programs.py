"""Programs that some tests need: the bot as a process, and whatever the system may lack."""

import asyncio
import os
import shutil
import sys
from contextlib import asynccontextmanager

import pytest

BOT_PYTHON = os.environ.get("BOT_PYTHON", sys.executable)
"""`.ci/check-install` points this at an installed copy."""
NO_AUTHORITIES = {"SSL_CERT_FILE": os.devnull}
"""They reach only loopback, and loading the system's certificates is a fifth of their start."""


def require(found, reason):
    if not found:
        (pytest.fail if os.environ.get("REQUIRE_ALL_TESTS") else pytest.skip)(reason)
    return found


def chromium():
    found = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    return require(found, "no Chromium on PATH")


@asynccontextmanager
async def python_process(*arguments, **environment):
    process = await asyncio.create_subprocess_exec(
        *(BOT_PYTHON, *map(str, arguments)),
        env={**os.environ, **NO_AUTHORITIES, **environment},
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    try:
        yield process
    finally:
        if process.returncode is None:
            process.kill()
        await process.communicate()


async def output_at_exit(process):
    output, _ = await asyncio.wait_for(process.communicate(), 60)
    return output.decode()
