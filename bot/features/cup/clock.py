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
from bot.tasks import CLOCK_TICK_S, now, unix_now

log = logging.getLogger(__name__)

RETRY_AFTER_S = 5.0
TRY_AGAIN_AFTER_S = 60
"""When someone whom the bot had no room for is told to come back."""


class CupClock:
    def __init__(
        self,
        arena: Arena,
        state: CupState,
        rows: CupRows,
        messages: EventMessages,
        message: CupMessage,
        on_change: Callable[[], None],
    ) -> None:
        self._arena, self._state, self._rows = arena, state, rows
        self._messages, self._message, self._on_change = messages, message, on_change
        self._restart_in_s: int | None = None
        self._turned_away: set[int] = set()

    def wake(self) -> None:
        self._messages.sleeper.wake()

    def restart_phase(self, in_s: int = 0) -> None:
        """Gives the phase its whole time again, as soon as that can be stored."""
        self._restart_in_s = max(in_s, self._restart_in_s or 0)

    def hold_round_for(self, user_id: int) -> None:
        """For someone whose run the bot refused, through no fault of theirs."""
        self._turned_away.add(user_id)
        self.restart_phase(TRY_AGAIN_AFTER_S)

    async def run(self) -> None:
        """Returns when the cup is over, the bot is stopping, or nobody has come."""
        state = self._state
        while not (state.record.cup.phase.over or self._arena.closing or state.paused):
            try:
                await self._advance_or_wait()
            except StorageError as error:
                log.warning("Cup %d waits for the database: %s", state.record.header.id, error)
                self.restart_phase()
                await self._messages.sleeper.until(now() + RETRY_AFTER_S)

    async def _advance_or_wait(self) -> None:
        state, cup, time = self._state, self._state.record.cup, unix_now()
        is_held = bool(state.racing or (self._turned_away - cup.done and time < cup.deadline))
        if self._restart_in_s is not None:
            in_s, self._restart_in_s = self._restart_in_s, None
            await self._rows.move_on(cup.prolonged(time + in_s))
            state.finalists, state.final = frozenset(), None
            self._message.show()
            self._on_change()
        elif (after := cup.advanced(time, racing=is_held)) is not cup:
            self._turned_away.clear()
            await self._rows.move_on(after)
        elif cup.final_is_due(time) and self._message.is_in_reach:
            self.restart_phase()  # if the final gives no champion, the check-in opens again
            await play_final(self._arena, state, self._rows, self._messages, self._on_change)
            await self._rows.reread()
        elif time < cup.deadline or state.racing:
            wait_s = next((at - time for at in (cup.due_at, cup.deadline) if time < at), RETRY_AFTER_S)
            await self._messages.sleeper.until(now() + wait_s + CLOCK_TICK_S)
            if unix_now() >= cup.deadline > time:
                self._on_change()
        else:
            state.paused = True  # the next tap carries on
