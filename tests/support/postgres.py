"""A throwaway PostgreSQL on loopback, started from the system's own programs."""

import itertools
import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import ephemeral_port_reserve

from tests.support.programs import require

PASSWORD = "pg-secret"


def _is_listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


def _programs():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = debian[-1] if debian else shutil.which("initdb")
    return Path(require(initdb, "no PostgreSQL server is installed")).resolve().parent


class Cluster:
    def __init__(self, folder):
        self._programs, self._folder, self._port = _programs(), folder, ephemeral_port_reserve.reserve()
        self.certificate = folder / "data/server.crt"
        self._numbers = itertools.count()
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        if self._user:
            shutil.chown(folder, self._user)

    def create(self, durable):
        (self._folder / "password").write_text(PASSWORD)
        (self._folder / "password").chmod(0o644)
        login = "--username=racer", "--pwfile=password", "--auth=password"
        self._run("initdb", "data", "--no-sync", "--encoding=UTF8", "--no-locale", *login)
        with (self._folder / "data/postgresql.conf").open("a") as settings:
            settings.write("listen_addresses='127.0.0.1'\nunix_socket_directories=''\n")
            if not durable:
                settings.write("fsync=off\nfull_page_writes=off\n")
        self._offer_tls()

    def _offer_tls(self):
        """With a self-signed certificate, which names 127.0.0.1 and not localhost."""
        openssl = require(shutil.which("openssl"), "no openssl on PATH")
        request = (
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=races "
            "-addext subjectAltName=IP:127.0.0.1 -keyout data/server.key -out data/server.crt"
        )
        command = [openssl, *request.split()]
        subprocess.run(command, cwd=self._folder, user=self._user, check=True, capture_output=True)
        with (self._folder / "data/postgresql.conf").open("a") as settings:
            settings.write("ssl=on\n")

    @contextmanager
    def pooler(self, url):
        """The URL of the same database through PgBouncer, which changes connection at each transaction."""
        found = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
        program, port = require(found, "no PgBouncer is installed"), ephemeral_port_reserve.reserve()
        (self._folder / "users").write_text(f'"racer" "{PASSWORD}"\n')
        (self._folder / "pooler.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={self._port}\n"
            f"[pgbouncer]\nlisten_addr=127.0.0.1\nlisten_port={port}\nunix_socket_dir=\n"
            "auth_type=plain\nauth_file=users\npool_mode=transaction\nserver_round_robin=1\n"
        )
        with subprocess.Popen([program, "-q", "pooler.ini"], cwd=self._folder, user=self._user) as process:
            try:
                while not _is_listening(port):
                    assert process.poll() is None, "PgBouncer did not start"
                    time.sleep(0.01)
                yield url.replace(f":{self._port}/", f":{port}/")
            finally:
                process.kill()

    def start(self):
        try:
            self._run("pg_ctl", "start", "--pgdata=data", "--log=log", f"--options=-p {self._port}")
        except subprocess.CalledProcessError as error:
            error.add_note((self._folder / "log").read_text())  # it is deleted with the folder
            raise

    def crash(self):
        self._run("pg_ctl", "stop", "--pgdata=data", "--mode=immediate", check=False)

    def new_database(self, options=""):
        """Its URL."""
        name = f"races_{next(self._numbers)}"
        self._run("psql", self.url("postgres"), "-c", f"CREATE DATABASE {name} {options}")
        return self.url(name)

    def reuse(self, url, statements):
        """Clearing a database is far quicker than making one."""
        hang_up = (
            "SET client_min_messages = warning;"
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
            " WHERE datname = current_database() AND pid <> pg_backend_pid();"
        )
        self._run("psql", url, "-c", hang_up + statements)
        return url

    def url(self, name):
        return f"postgresql://racer:{PASSWORD}@127.0.0.1:{self._port}/{name}"

    def _run(self, program, *arguments, check=True):
        command = [self._programs / program, *arguments]
        subprocess.run(command, cwd=self._folder, user=self._user, check=check, stdout=subprocess.DEVNULL)


@contextmanager
def running_postgres(*, durable=True, kept_in=None):
    """One that is not durable survives its own crash, but not the machine's.

    One that is kept in a folder has its databases again the next time.
    """
    with tempfile.TemporaryDirectory() as temporary:
        folder = kept_in or Path(temporary)
        folder.mkdir(exist_ok=True)
        cluster = Cluster(folder)
        if not (folder / "data").exists():
            cluster.create(durable)
        try:
            cluster.start()
            yield cluster
        finally:
            cluster.crash()
