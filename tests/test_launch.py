import os
import signal
import subprocess
import sys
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
