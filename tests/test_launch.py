import hashlib
import os
import shutil
import signal
import subprocess
import sys
import venv
from pathlib import Path

import pytest

SLOW_TO_STOP = """
import time
try:
    print("running", flush=True)
    time.sleep(30)
except KeyboardInterrupt:
    time.sleep(0.5)
    raise SystemExit(7)
"""


@pytest.mark.skipif(os.name == "nt", reason="a console's Ctrl-C would reach the tests too")
def test_on_windows_ctrl_c_leaves_the_bot_time_to_stop():
    as_on_windows = "import launch, sys; sys.exit(launch.run_to_its_end(sys.argv[1:]))"
    command = [sys.executable, "-c", as_on_windows, sys.executable, "-c", SLOW_TO_STOP]
    with subprocess.Popen(
        command, cwd=Path(__file__).parents[1], stdout=subprocess.PIPE, start_new_session=True
    ) as launcher:
        launcher.stdout.readline()
        os.killpg(launcher.pid, signal.SIGINT)
    assert launcher.returncode == 7


def test_a_clone_runs_its_own_code_after_its_folder_is_renamed(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    clone = tmp_path / "before"
    (clone / "bot").mkdir(parents=True)
    (clone / "bot/__main__.py").write_text("import sys; print(*sys.argv[1:])")
    (clone / "pyproject.toml").touch()
    shutil.copy(Path(__file__).parents[1] / "launch.py", clone)
    venv.create(clone / ".venv", symlinks=os.name != "nt")
    (clone / ".venv/installed-base").write_text(hashlib.sha256().hexdigest())
    renamed = clone.rename(tmp_path / "after")
    assert subprocess.check_output([sys.executable, renamed / "launch.py", "doctor"], text=True) == "doctor\n"
