"""Builds and runs the competition's engine, and holds the agent to the competition's time limits."""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from benchmarks.gvgai.scene import Scene

RULES = "examples/gridphysics/boulderchase.txt"
LEVELS = [f"examples/gridphysics/boulderchase_lvl{number}.txt" for number in range(5)]
GSON = "gson-2.6.2.jar"
DECISION_LIMIT, DISQUALIFYING = 0.040, 0.050
"""Seconds of CPU, past which a key is ignored and the game is lost."""


class EngineError(Exception):
    pass


class Result(NamedTuple):
    won: bool
    ticks: int
    decision_times: list


@contextmanager
def running(checkout, classes):
    """Compiles into the folder `classes`, so that the checkout is left as it is."""
    for part in "src", "sprites", GSON, RULES, *LEVELS:
        if not (checkout / part).exists():
            raise EngineError(f"{checkout} has no {part}; give a checkout of GAIGResearch/GVGAI.")
    if not (shutil.which("javac") and shutil.which("java")):
        raise EngineError("The engine needs a JDK, but javac and java are not both on the path.")
    source = Path(__file__).with_name("PipedPlayer.java")
    build = ["javac", "-encoding", "ISO-8859-1", "-cp", GSON, "-sourcepath", "src", "-d", classes, source]
    built = subprocess.run(build, cwd=checkout, capture_output=True, text=True, check=False)
    if built.returncode:
        raise EngineError(f"The engine did not compile:\n{built.stderr}")
    options = ["-Djava.awt.headless=true", "-XX:+UseSerialGC", "-cp", f"{classes}{os.pathsep}{GSON}"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(
        ["java", *options, "PipedPlayer", RULES], cwd=checkout, text=True, **pipes
    ) as engine:
        yield engine


def play(engine, level, seed, adapter):
    """The engine times only its own thread, so its limits are applied here."""
    print(seed, level, sep="\n", file=engine.stdin, flush=True)
    times = []
    for line in engine.stdout:
        if line.startswith("OVER"):
            _, outcome, ticks = line.split()
            return Result(outcome == "1", int(ticks), times)
        if line.startswith("SCENE"):
            start = time.thread_time()
            key = adapter.key(Scene.parse(line))
            times.append(time.thread_time() - start)
            if times[-1] > DECISION_LIMIT:
                key = "ESCAPE" if times[-1] > DISQUALIFYING else "NIL"
            print(key, file=engine.stdin, flush=True)
    raise EngineError(f"The engine stopped during {level}, seed {seed}.")
