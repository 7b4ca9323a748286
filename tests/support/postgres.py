"""A throwaway PostgreSQL on loopback, started from the system's own programs."""

import itertools
import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.support.programs import require

PASSWORD = "pg-secret"


def free_port():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        return unused.getsockname()[1]


def _programs():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = debian[-1] if debian else shutil.which("initdb")
    return Path(require(initdb, "no PostgreSQL server is installed")).resolve().parent


class Cluster:
    def __init__(self, folder):
        self._programs, self._folder, self._port = _programs(), folder, free_port()
        self._numbers = itertools.count()
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        if self._user:
            shutil.chown(folder, self._user)

    def create(self):
        (self._folder / "password").write_text(PASSWORD)
        (self._folder / "password").chmod(0o644)
        login = "--username=racer", "--pwfile=password", "--auth=password"
        self._run("initdb", "data", "--no-sync", "--encoding=UTF8", "--no-locale", *login)
        with (self._folder / "data/postgresql.conf").open("a") as settings:
            settings.write(f"port={self._port}\nlisten_addresses='127.0.0.1'\nunix_socket_directories=''\n")

    def start(self):
        self._run("pg_ctl", "start", "--pgdata=data", "--log=log")

    def crash(self):
        self._run("pg_ctl", "stop", "--pgdata=data", "--mode=immediate", check=False)

    def new_database(self, options=""):
        """Its URL."""
        name = f"races_{next(self._numbers)}"
        self._run("psql", self._url("postgres"), "-c", f"CREATE DATABASE {name} {options}")
        return self._url(name)

    def _url(self, name):
        return f"postgresql://racer:{PASSWORD}@127.0.0.1:{self._port}/{name}"

    def _run(self, program, *arguments, check=True):
        command = [self._programs / program, *arguments]
        subprocess.run(command, cwd=self._folder, user=self._user, check=check, stdout=subprocess.DEVNULL)


@contextmanager
def running_postgres():
    with tempfile.TemporaryDirectory() as folder:
        cluster = Cluster(Path(folder))
        cluster.create()
        try:
            cluster.start()
            yield cluster
        finally:
            cluster.crash()
