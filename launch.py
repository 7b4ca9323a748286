"""Sets up `.venv` when needed, then runs `treasure-race ARGS`, or the tests for `test`."""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")


def install(extra: str) -> None:
    """Installs the project, unless this `pyproject.toml` has been installed before."""
    stamp = VENV / f"installed-{extra or 'base'}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing Treasure Race into .venv, which takes about a minute...", flush=True)
    if not any(PROGRAMS.glob("pip*")):
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    pip = [str(PROGRAMS / "python"), "-m", "pip", "--disable-pip-version-check", "--quiet"]
    if subprocess.call([*pip, "install", "--editable", f".[{extra}]" if extra else "."], cwd=ROOT):
        sys.exit("The installation failed; fix the error above and run this command again.")
    stamp.write_text(wanted)


def run_to_its_end(command: list[str]) -> int:
    """Ctrl-C reaches the bot too, which stops gently. On KeyboardInterrupt, `subprocess` would kill it."""
    signal.signal(signal.SIGINT, lambda _number, _frame: None)  # SIG_IGN could be inherited
    return subprocess.call(command)


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file runs before pip can check the version
        sys.exit("Treasure Race needs Python 3.11 or newer; get it from python.org.")
    if arguments[:1] == ["test"]:
        install("dev")
        os.chdir(ROOT)
        command = [str(PROGRAMS / "python"), "-m", "pytest", *arguments[1:]]
    else:
        install("")
        command = [str(PROGRAMS / "python"), "-P", "-m", "bot", *arguments]
    # What pip installed names the folder as it was then, and it may have been renamed or copied since.
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
    if os.name == "nt":
        sys.exit(run_to_its_end(command))
    os.execv(command[0], command)  # so that signals reach the bot itself


if __name__ == "__main__":
    main(sys.argv[1:])
