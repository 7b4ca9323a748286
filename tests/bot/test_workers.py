import asyncio
import os
import pickle
import signal
import subprocess
import sys
import time
from collections import Counter
from contextlib import closing

import psutil
import pytest

from bot import workers
from bot.workers import Worker, WorkerFailed
from game.modes import RaceSettings, prepare_race
from tests.support import screen
from tests.support.programs import output_at_exit
from tests.support.wire import ANN, until

pytestmark = pytest.mark.real_workers


@pytest.fixture
def worker():
    with closing(Worker()) as opened:
        yield opened


@pytest.fixture
def hanging(monkeypatch):
    """Each process that starts is frozen before it can answer."""
    start = workers._Process.__init__

    def frozen(process):
        start(process)
        psutil.Process(process._child.pid).suspend()

    monkeypatch.setattr(workers._Process, "__init__", frozen)
    monkeypatch.setattr(workers, "DEADLINE_S", 0.05)


async def test_work_runs_in_another_process_which_is_replaced_if_it_is_killed(worker):
    first = await worker.run(os.getpid)
    os.kill(first, signal.SIGTERM)
    second = await worker.run(os.getpid)
    assert len({os.getpid(), first, second}) == 3


async def test_only_a_rush_is_shared_with_the_relief_which_closes_with_its_worker():
    with closing(Worker(relief=Worker())) as worker:
        few = await asyncio.gather(*(worker.run(os.getpid) for _ in range(workers.RUSH_JOBS)))
        many = await asyncio.gather(*(worker.run(os.getpid) for _ in range(30)))
    assert len(set(few)) == 1
    assert list(Counter(many).values()) == [15, 15]
    await until(lambda: not any(map(psutil.pid_exists, many)), within=10)


async def test_a_job_that_prints_or_fails_leaves_its_process_in_use(worker):
    first = await worker.run(os.getpid)
    assert await worker.run(print, "noise") is None
    with pytest.raises(ValueError, match=r"(?s)'many'.*In the worker: Traceback"):
        await worker.run(int, "many")
    assert await worker.run(os.getpid) == first


async def test_a_job_that_kills_its_process_is_given_up(worker):
    with pytest.raises(WorkerFailed, match="lost its process twice"):
        await worker.run(os._exit, 1)


async def test_a_hung_job_fails_alone_and_the_next_gets_a_new_process(worker, monkeypatch):
    hung = await worker.run(os.getpid)
    monkeypatch.setattr(workers, "DEADLINE_S", 0.05)
    with pytest.raises(WorkerFailed, match="sleep took too long"):
        await worker.run(time.sleep, 5)
    monkeypatch.undo()
    assert not psutil.pid_exists(hung)
    assert await worker.run(abs, -1) == 1


@pytest.mark.virtual_time
async def test_the_process_stays_while_jobs_come_and_then_goes(worker):
    first = await worker.run(os.getpid)
    for _ in range(2):
        await asyncio.sleep(workers.IDLE_S - 1)
        assert await worker.run(os.getpid) == first
    await asyncio.sleep(workers.IDLE_S + 1)
    assert await worker.run(os.getpid) != first
    assert not psutil.pid_exists(first)


async def test_preparing_a_race_loads_the_rules_and_not_the_bot(worker):
    await worker.run(prepare_race, RaceSettings(), 1)
    loaded = await worker.run(eval, "set(__import__('sys').modules)")
    assert "game.modes" in loaded
    assert not loaded & {"asyncio", "discord", "PIL", "bot.cli"}


async def test_closing_cancels_the_job_in_hand_and_those_that_wait(worker):
    pid = await worker.run(os.getpid)
    jobs = [asyncio.create_task(worker.run(time.sleep, 5)) for _ in range(2)]
    await asyncio.sleep(0.02)
    worker.close()
    await asyncio.wait(jobs, timeout=3)
    assert all(job.cancelled() for job in jobs)
    assert not psutil.pid_exists(pid)


@pytest.mark.parametrize("last_job", [None, (time.sleep, [5])], ids=["idle", "hung"])
def test_a_process_whose_bot_was_killed_ends_itself(last_job):
    request = pickle.dumps(pickle.dumps(last_job)) if last_job else b""
    command = [sys.executable, "-m", "bot.worker_process", "0.05"]
    ended = subprocess.run(command, input=request, capture_output=True, timeout=4)
    assert (b"Timeout" in ended.stderr, ended.stdout) == (bool(last_job), b"")


async def test_a_lobby_whose_worker_hangs_says_so_and_frees_the_channel(wire, hanging):
    lobby = await wire.slash(ANN, mode="ice")
    await until(lambda: "Something went wrong in this race" in screen.text(lobby.body), within=5)
    assert screen.is_racing((await wire.start_race(ANN)).body)


async def test_whoever_waits_for_a_hung_replay_is_told(wire, hanging):
    board = await wire.start_race(ANN)
    await wire.solve(ANN, board)
    await wire.until_saved(board)
    answer = (await wire.press(ANN, board, "Replay")).message
    assert "could not finish drawing" in screen.text(answer.body)


async def test_a_hung_worker_does_not_hold_up_sigterm(offline, database_url):
    async with offline.bot_process(database_url, "run") as bot:
        await until(lambda: offline.discord.gateway.shards)
        opening = asyncio.create_task(offline.slash(ANN, mode="ice"))
        await until(psutil.Process(bot.pid).children, poll=0.005)
        [child] = psutil.Process(bot.pid).children()
        child.suspend()
        lobby = await opening
        bot.terminate()
        output = await asyncio.wait_for(output_at_exit(bot), workers.DEADLINE_S / 2)
    assert (bot.returncode, child.is_running()) == (0, False)
    assert "Traceback" not in output
    assert "restarting" in screen.text(lobby.body)
