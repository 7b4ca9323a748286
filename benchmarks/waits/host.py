"""The commands that a host types in a terminal."""

import time
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.programs import python_process

TERMINAL = "treasure-race "
OWN_BOT = {"PYTHONSAFEPATH": "1"}
"""Or any interpreter would import the bot of the current directory."""


async def _time_to_exit(watch, name, starting):
    began = time.perf_counter()
    async with starting as process:
        output, _ = await process.communicate()
    assert process.returncode == 0, f"{name} failed: {output.decode()}"
    watch.seconds[TERMINAL + name].append(time.perf_counter() - began)


async def on_the_database(watch, url, **environment):
    """Run the doctor and a backup, beside the running bot."""
    wire = watch.wire
    await _time_to_exit(watch, "doctor", wire.bot_process(url, "doctor", **OWN_BOT, **environment))
    with TemporaryDirectory() as folder:
        backup = wire.bot_process(url, "backup", Path(folder) / "backup.db", **OWN_BOT)
        await _time_to_exit(watch, "backup", backup)


async def _start_the_demo(watch):
    began = time.perf_counter()
    async with python_process("-m", "bot", "demo", "--port=0", "--no-browser", **OWN_BOT) as demo:
        line = await demo.stdout.readline()
        assert b"The demo is at" in line, line
        watch.seconds[f"{TERMINAL}demo, until it is up"].append(time.perf_counter() - began)


async def without_a_database(watch, rng):
    """Start the demo for the first time and again, and watch the agent play its usual twenty games."""
    with TemporaryDirectory() as folder, chdir(folder):  # the demo keeps its results where it is started
        await _start_the_demo(watch)
        await _start_the_demo(watch)
    for mode in "maze", "cave":
        arguments = ["agent", f"--mode={mode}", f"--seed={rng.randrange(10**6, 10**9)}"]
        await _time_to_exit(watch, f"agent, {mode}", python_process("-m", "bot", *arguments, **OWN_BOT))
