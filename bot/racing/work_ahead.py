"""Does a match's heavy work in a worker process, while people are still making up their minds."""

from contextlib import suppress

from bot.models.match import Job, Match
from bot.tasks import Tasks
from bot.workers import Worker, WorkerFailed


class WorkAhead:
    """Runs one match's jobs, one at a time, so that a slow worker's queue cannot grow."""

    def __init__(self, worker: Worker, tasks: Tasks) -> None:
        self._worker = worker
        self._tasks = tasks
        self._is_working = False

    def start(self, match: Match) -> None:
        """Take up the match's next job, if it has one."""
        if self._is_working:
            return
        job = match.next_job()
        if job:
            self._is_working = True
            self._tasks.spawn(self._do(job, match))

    async def _do(self, job: Job, match: Match) -> None:
        with suppress(WorkerFailed):  # the match then does the work itself
            job.on_done(await self._worker.run(job.work, *job.arguments))
        self._is_working = False
        self.start(match)
