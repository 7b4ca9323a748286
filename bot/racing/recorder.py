"""Stores one race in the background, so that no tap waits for the database."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from bot import metrics
from bot.models.results import RaceRecord, Receipt, SaveResult, SaveState
from bot.storage.database import StorageError
from bot.tasks import Tasks, do_nothing, now

log = logging.getLogger(__name__)

GIVE_UP_AFTER_S = 600.0
"""Outlasts a database's restart, and ends while the board's token can still tell people the outcome."""
MAX_PAUSE_S = 1.0
"""Short, so that a stopping bot does not sleep through its last chance to save."""


class Recorder:
    """Saves a race's newest record, tries again while the database fails, and keeps the receipt true."""

    def __init__(
        self,
        store: Callable[[RaceRecord], Awaitable[SaveResult]],
        receipt: Receipt,
        tasks: Tasks,
        on_change: Callable[[], None],
    ) -> None:
        self.receipt = receipt
        self._store = store
        self._tasks = tasks
        self._on_change = on_change
        self._unsaved: RaceRecord | None = None
        self._task: asyncio.Task[None] | None = None
        self._give_up_at = 0.0
        tasks.when_closed(self._release)

    @property
    def busy(self) -> bool:
        """Whether a save is under way."""
        return self._task is not None and not self._task.done()

    def save(self, record: RaceRecord) -> None:
        """Start storing a record. Each has all of the one before, so only the newest needs storing."""
        if self.receipt.state is SaveState.WIPED:
            self.receipt.seats = frozenset(racer.seat for racer in record.racers)
            return
        self._unsaved = record
        self._give_up_at = now() + GIVE_UP_AFTER_S
        if not self.busy:
            self._task = self._tasks.spawn(self._catch_up())

    async def wait(self) -> None:
        """Wait until the newest record has been stored, or given up on."""
        if self._task:
            await asyncio.wait([self._task])

    def give_up(self) -> None:
        """Stop trying, because the bot is about to exit."""
        if self._task and self._unsaved and self._task.cancel():
            log.error("Race %d could not be saved before the bot stopped", self._unsaved.header.id)
            self._report(SaveState.FAILED)

    async def _catch_up(self) -> None:
        pause = 0.25
        while record := self._unsaved:
            try:
                self.receipt.save_result = await self._store(record)
            except StorageError as error:
                metrics.FAILED_SAVES.inc()
                if record.outcome and now() >= self._give_up_at:
                    log.error("Race %d could not be saved: %s", record.header.id, error)
                    self._report(SaveState.FAILED)
                    return
                if self.receipt.state is not SaveState.RETRYING:
                    log.warning("Race %d is not saved yet, retrying: %s", record.header.id, error)
                    self._report(SaveState.RETRYING)
                await asyncio.sleep(pause)
                pause = min(2 * pause, MAX_PAUSE_S)
            except Exception:
                self._report(SaveState.FAILED)
                raise
            else:
                self.receipt.seats = frozenset(racer.seat for racer in record.racers)
                if self._unsaved is not record:
                    continue  # a report would release the tap that waits to carry the newer one
                self._unsaved = None
                if self.receipt.save_result.wiped:
                    self._report(SaveState.WIPED)
                elif record.outcome:
                    log.info("Race %d saved", record.header.id)
                    self._report(SaveState.SAVED)
                else:
                    self._report(SaveState.SAVING)

    def _release(self) -> None:
        self._on_change = do_nothing

    def _report(self, state: SaveState) -> None:
        self.receipt.state = state
        self._on_change()
