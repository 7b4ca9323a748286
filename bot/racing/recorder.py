"""Stores one race in the background, so that no tap waits for the database."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from bot import metrics
from bot.models.results import RaceRecord, Receipt, SaveResult, SaveState
from bot.racing.backlog import Backlog
from bot.storage.database import StorageError
from bot.tasks import Tasks, do_nothing, now

log = logging.getLogger(__name__)

GIVE_UP_AFTER_S = 600.0
"""Outlasts a database's restart or failover."""
TIME_TO_TELL_S = 60.0
"""How much of a board's token is kept for the frame that says how the save ended."""
MAX_PAUSE_S = 1.0
"""Short, so that a stopping bot does not sleep through its last chance to save."""


class Recorder:
    """Saves a race's newest record, tries again while the database fails, and keeps the receipt true."""

    def __init__(
        self,
        store: Callable[[RaceRecord], Awaitable[SaveResult]],
        receipt: Receipt,
        backlog: Backlog,
        tasks: Tasks,
        on_change: Callable[[], None],
    ) -> None:
        self.receipt = receipt
        self._store = store
        self._backlog = backlog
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

    def save(self, record: RaceRecord, board_lasts_s: float) -> None:
        """Start storing a record. Each has all of the one before, so only the newest needs storing.

        It gives up before the board can no longer be edited, as that would say "Still trying" for ever.
        If it is too late for that already, it takes its whole time.
        """
        if self.receipt.state is SaveState.WIPED:
            self.receipt.seats = frozenset(racer.seat for racer in record.racers)
            return
        self._unsaved = record
        time_left_s = board_lasts_s - TIME_TO_TELL_S
        self._give_up_at = now() + (time_left_s if 0 < time_left_s < GIVE_UP_AFTER_S else GIVE_UP_AFTER_S)
        if not self.busy:
            self._task = self._tasks.spawn(self._catch_up())
            self._task.add_done_callback(lambda _: self._backlog.remove(record.header.id))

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
            is_last_chance = now() >= self._give_up_at
            try:
                self.receipt.save_result = await self._store_in_turn(record, is_last_chance)
            except StorageError as error:
                self._backlog.add(record)
                if record.outcome and is_last_chance:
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

    async def _store_in_turn(self, record: RaceRecord, is_last_chance: bool) -> SaveResult:
        """Try once. At its last chance a race goes ahead of its turn, as losing it would be worse."""
        if self._backlog.has_race_before(record) and not is_last_chance:
            raise StorageError("an earlier race of one of its people is not saved yet")
        try:
            return await self._store(record)
        except StorageError:
            metrics.FAILED_SAVES.inc()
            raise

    def _release(self) -> None:
        self._on_change = do_nothing

    def _report(self, state: SaveState) -> None:
        self.receipt.state = state
        self._on_change()
