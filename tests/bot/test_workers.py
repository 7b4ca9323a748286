import os
import signal

import pytest

from bot.workers import Worker

pytestmark = pytest.mark.real_workers


async def test_work_runs_in_another_process_which_is_replaced_if_it_is_killed():
    worker = Worker()
    first = await worker.run(os.getpid)
    os.kill(first, signal.SIGTERM)
    second = await worker.run(os.getpid)
    worker.close()
    assert len({os.getpid(), first, second}) == 3
