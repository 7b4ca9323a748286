"""Moves a cup through its phases as their time comes. It needs no tap."""

import logging
from collections.abc import Callable

from bot.features.cup.final import play_final
from bot.features.cup.message import CupMessage
from bot.features.cup.rows import CupRows
from bot.models.cups import CupState
from bot.racing.arena import Arena
from bot.racing.messages import EventMessages
from bot.storage.database import StorageError
from bot.tasks import CLOCK_TICK_S, do_nothing, now, unix_now
from game.cup import Cup

log = logging.getLogger(__name__)

RETRY_AFTER_S = 5.0
TRY_AGAIN_AFTER_S = 60
"""When someone whom the bot had no room for is told to come back."""


class CupClock:
    """Runs one open cup, and calls `on_change` when time alone has changed what its screens show."""

    def __init__(
        self,
        arena: Arena,
        state: CupState,
        rows: CupRows,
        messages: EventMessages,
        message: CupMessage,
        on_change: Callable[[], None],
    ) -> None:
        self._arena = arena
        self._state = state
        self._rows = rows
        self._messages = messages
        self._message = message
        self._on_change = on_change
        self._restart_in_s: int | None = None
        self._turned_away: set[int] = set()
        messages.tasks.when_closed(self._release)

    def wake(self) -> None:
        """Have the clock look at the cup again now."""
        self._messages.sleeper.wake()

    def restart_phase(self, in_s: int = 0) -> None:
        """Give the phase its whole time again, from `in_s` after that can be stored."""
        self._restart_in_s = max(in_s, self._restart_in_s or 0)

    def keep_round_open_for(self, user_id: int) -> None:
        """Wait for someone whose run the bot refused, through no fault of theirs."""
        self._turned_away.add(user_id)
        self.restart_phase(TRY_AGAIN_AFTER_S)

    async def run(self) -> None:
        """Advance the cup until it is over, the bot is stopping, or nobody has come."""
        state = self._state
        while not (state.record.cup.phase.over or self._arena.closing or state.paused):
            try:
                await self._advance_or_wait()
            except StorageError as error:
                log.warning("Cup %d waits for the database: %s", state.record.header.id, error)
                self.restart_phase()
                await self._messages.sleeper.until(now() + RETRY_AFTER_S)

    def _release(self) -> None:
        self._on_change = do_nothing

    async def _advance_or_wait(self) -> None:
        cup = self._state.record.cup
        time = unix_now()
        if self._restart_in_s is not None:
            await self._store_restart(time + self._restart_in_s)
            return
        advanced = cup.advanced(time, racing=self._must_stay_open(time))
        if advanced is not cup:
            self._turned_away.clear()
            await self._rows.store_progress(advanced)
        elif cup.final_is_due(time) and self._message.can_be_edited:
            self.restart_phase()  # if the final gives no champion, the check-in opens again
            await play_final(self._arena, self._state, self._rows, self._messages, self._on_change)
            await self._rows.reload()
        elif time < cup.deadline or self._state.racing:
            await self._sleep(cup, time)
        else:
            self._state.paused = True  # the next tap carries on

    def _must_stay_open(self, time: float) -> bool:
        """Return whether someone is racing, or was turned away and may still come back."""
        cup = self._state.record.cup
        may_come_back = bool(self._turned_away - cup.done) and time < cup.deadline
        return bool(self._state.racing) or may_come_back

    async def _store_restart(self, starts_at: float) -> None:
        self._restart_in_s = None
        await self._rows.store_progress(self._state.record.cup.prolonged(starts_at))
        self._state.finalists = frozenset()
        self._state.final = None
        self._message.show()
        self._on_change()

    async def _sleep(self, cup: Cup, time: float) -> None:
        """Sleep until the phase may end, or something wakes the clock."""
        wait_s = next((at - time for at in (cup.due_at, cup.deadline) if time < at), RETRY_AFTER_S)
        await self._messages.sleeper.until(now() + wait_s + CLOCK_TICK_S)
        if unix_now() >= cup.deadline > time:
            self._on_change()
