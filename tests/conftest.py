import gc
import logging
import os
import random
import secrets
import sys
from contextlib import nullcontext

import pytest
from hypothesis import settings

from bot.demo.offline.conditions import Conditions
from bot.settings import Settings
from bot.storage.opening import open_database
from bot.tasks import now
from game.cup import course_layout
from tests.support.capture import capturing_requests
from tests.support.databases import PostgresDatabases, SqliteFiles
from tests.support.postgres import running_postgres
from tests.support.setups import utc
from tests.support.shortcuts import shortcuts, sqlite_without_threads
from tests.support.simulated import simulated_discord
from tests.support.virtual_time import VirtualTimeLoop, WatchedLoop
from tests.support.wire import bot_on_the_wire, offline_discord

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--capture-requests",
        metavar="FOLDER",
        help="write the bot's requests to Discord there, as JSON lines",
    )


def pytest_configure():
    """Containers often forbid bytecode files, and then each process that a test starts compiles the bot."""
    sys.dont_write_bytecode = False
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def pytest_xdist_auto_num_workers():
    """One more than there are cores, as the tests of real processes mostly wait."""
    return os.cpu_count() + 1


def pytest_collection_finish():
    """What is loaded by now lives to the end, so the garbage collector need not go through it again."""
    gc.freeze()
    gc.set_threshold(50_000)


def _is_in_virtual_time(item):
    return "wire" in item.fixturenames or item.get_closest_marker("virtual_time")


def pytest_asyncio_loop_factories(config, item):
    if _is_in_virtual_time(item):
        return {"virtual": VirtualTimeLoop}
    return {"real": WatchedLoop}


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("both_databases") and "database_url" in metafunc.fixturenames:
        metafunc.parametrize("database_url", ["sqlite", "postgres"], indirect=True)


@pytest.fixture(scope="session", autouse=True)
def captured(pytestconfig):
    folder = pytestconfig.getoption("--capture-requests")
    with capturing_requests(pytestconfig.invocation_params.dir / folder) if folder else nullcontext():
        yield


@pytest.fixture(autouse=True)
def isolated(monkeypatch, tmp_path):
    """Fixed seeds, and none of the developer's own settings or files."""
    monkeypatch.setattr(secrets, "randbits", random.Random(7).getrandbits)
    course_layout.cache_clear()  # every test draws the same seeds, and some replace a generator
    monkeypatch.chdir(tmp_path)
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(autouse=True)
def logging_restored(monkeypatch):
    """A command that runs in this process sets a level, and a handler on a stream that ends with the test."""
    monkeypatch.setattr(logging.root, "handlers", logging.root.handlers.copy())
    yield
    logging.getLogger("bot").setLevel(logging.NOTSET)


@pytest.fixture(scope="session", autouse=True)
def quick():
    with shortcuts():
        yield


@pytest.fixture(autouse=True)
def quick_sqlite(request):
    """The tests of storage, of interleavings and of real processes keep its threads."""
    is_simulated = "sim" in request.fixturenames or _is_in_virtual_time(request.node)
    with sqlite_without_threads() if is_simulated else nullcontext():
        yield


@pytest.fixture(autouse=True)
def quick_workers(request, monkeypatch):
    """A worker process is slow to start and knows no patch, so most tests do its jobs in its thread."""
    if not request.node.get_closest_marker("real_workers"):
        monkeypatch.setattr("bot.workers.Worker._do", lambda _worker, job, arguments: job(*arguments))


@pytest.fixture(autouse=True)
def simulated_cpu(request, monkeypatch):
    """In simulated time a late timer stands for work, whatever the real processor did meanwhile."""
    if "sim" in request.fixturenames or _is_in_virtual_time(request.node):
        monkeypatch.setattr("bot.transport.loop_lag.process_time", now)


@pytest.fixture(autouse=True)
def any_pace(request, monkeypatch):
    """Most tests tap as quickly as a script, to be done sooner."""
    if not request.node.get_closest_marker("human_pace"):
        monkeypatch.setattr("bot.racing.race_setup.QUICKEST_PACE_MS", 0)


@pytest.fixture
def rare_jobs(monkeypatch):
    """Days of hourly checks are slow to play through. This must come before `sim` in a test's arguments."""
    for module in (
        "core.bans",
        "core.defaults",
        "core.idle_messages",
        "features.cup.champion_role",
        "features.cup.scheduler",
        "features.daily.morning_post",
    ):
        monkeypatch.setattr(f"bot.{module}.LONGEST_REST_S", 10 * 86_400)


@pytest.fixture(scope="session")
def postgres():
    with running_postgres(durable=False) as cluster:
        yield cluster


@pytest.fixture(scope="session")
def postgres_databases(postgres):
    return PostgresDatabases(postgres)


@pytest.fixture(scope="session")
def sqlite_databases(tmp_path_factory):
    return SqliteFiles(tmp_path_factory.mktemp("migrated"))


@pytest.fixture
def database_url(request, tmp_path, monkeypatch):
    """It is already migrated if a fixture is about to open it."""
    kind = getattr(request, "param", "sqlite")
    if kind == "postgres":
        monkeypatch.setenv("PGSSLMODE", "disable")  # TLS has tests of its own
    databases = request.getfixturevalue(f"{kind}_databases")
    is_opened = {"database", "sim", "wire"} & set(request.fixturenames)
    return databases.migrated(tmp_path) if is_opened else databases.blank(tmp_path)


@pytest.fixture
async def database(database_url):
    async with open_database(database_url) as opened:
        yield opened


@pytest.fixture
async def sim(database_url):
    async with simulated_discord(database_url) as running:
        yield running


@pytest.fixture
async def wire(database_url):
    """Its clock starts at a fixed time, far from a daily's midnight and a scheduled cup's evening."""
    async with bot_on_the_wire(database_url, starts_at=utc("2026-06-06 12:00")) as running:
        yield running


@pytest.fixture
def crash(wire):
    return wire.crash


@pytest.fixture
async def offline():
    """For the bot as a real process, in real time."""
    async with offline_discord(Conditions()) as wire:
        yield wire
