"""Runs one cup while people are playing it. All that matters is stored, so a desk can close at any time."""

import asyncio
import logging
import secrets
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.models.cups import CupRecord, CupState
from bot.models.description import Entry, RaceDescription
from bot.models.results import Aftermath, RaceRecord
from bot.models.series import Series
from bot.models.state import RaceState, Reason
from bot.racing.arena import Arena
from bot.racing.stage import Stage, StageKind
from bot.storage.cups import begin_final, load_cup, save_final, store_progress
from bot.storage.database import StorageError
from bot.tasks import CLOCK_TICK_S, Timer, now, unix_now
from bot.transport.reply import Reply
from bot.views.cup import cup_frame
from bot.views.frame import nameless
from bot.views.modes import LOOKS
from bot.views.own_board import moved_frame
from bot.views.screens import Still
from game.cup import Cup, CupPhase
from game.modes import Kind
from game.race import Outcome

log = logging.getLogger(__name__)

REDRAW_EVERY_S = 4.0
"""Keeps a crowd's news within a limit of 30 edits a minute."""
TAP_FIRST_S = 0.02
"""Lets the tap that began a phase carry its frame, as no limit holds up an answer."""
RETRY_AFTER_S = 5.0
FINAL_LOBBY_S = 10
WRITABLE_FOR_S = 7 * 60
"""Outlasts the longest round or final."""


class CupDesk:
    def __init__(
        self, arena: Arena, record: CupRecord, opener: Reply, on_close: Callable[["CupDesk"], None]
    ) -> None:
        self.state = CupState(record)
        self.runs: dict[int, Stage | None] = {}
        """By user id, from Play until the run is stored. There is no stage while it is being claimed."""
        self._arena, self._database, self._on_close = arena, arena.database, on_close
        self._header = record.header
        self._final_id: int | None = None
        self._must_restart_clock = False
        self._changes = self._changes_loaded = 0
        """How many writes there have been, and how many of them the last read took in."""
        self._loading, self._moving = asyncio.Lock(), asyncio.Lock()
        self.stage = arena.open(opener, self._run, StageKind.EVENT)
        self._screens = Still(partial(cup_frame, self.state))
        self.stage.show(self._screens)
        self._redraw, self._redrawn_at = Timer(self.stage.tasks, self._redraw_now), now() - REDRAW_EVERY_S
        self._phase_drawn = record.cup.phase

    @property
    def cup(self) -> Cup:
        return self.state.record.cup

    # What changes the cup.

    async def reread(self) -> None:
        """Reads the cup again after a write. Those who ask at the same time share one read."""
        wanted = self._changes = self._changes + 1
        async with self._loading:
            if self._changes_loaded < wanted:
                changes, before = self._changes, self.state.record
                found = await load_cup(self._database, self._header.place, self._header.id)
                deleted = replace(before, cup=replace(before.cup, phase=CupPhase.CANCELLED))
                self.state.record, self._changes_loaded = found or deleted, changes
                if self.cup.phase is CupPhase.CANCELLED:
                    self._stop_races()
                self.notice_change(urgent=self.cup.phase is not before.cup.phase)

    async def move_on(self, after: Cup) -> None:
        await store_progress(self._database, self._header.id, self.cup, after)
        await self.reread()

    def allow_final(self, check_in: Reply) -> None:
        """To be called once a check-in is answered. The final takes its id, which has opened no race."""
        self._final_id = check_in.id
        self.stage.sleeper.wake()

    def restart_phase_clock(self) -> None:
        """Gives the phase its whole time again, as soon as that can be stored."""
        self._must_restart_clock = True

    # The public message.

    def notice_change(self, *, urgent: bool = False) -> None:
        self.state.racing, self.state.time_is_up = frozenset(self.runs), unix_now() >= self.cup.deadline
        if urgent:
            self._redraw.start(now() + TAP_FIRST_S)
        elif not self._redraw.pending:
            self._redraw.start(self._redrawn_at + REDRAW_EVERY_S)
        self.stage.sleeper.wake()

    def snapshot(self) -> CupState:
        return replace(self.state, message_id=self.stage.message_id)

    async def private_reply(self, reply: Reply) -> Reply:
        """The reply to post a private answer with, after renewing the public message's token if need be."""
        if not reply.is_tap or reply.message_is_private:
            return reply
        if not self.stage.is_on_main(reply):
            await reply.replace(nameless(moved_frame))
        elif not self.stage.is_writable(WRITABLE_FOR_S):
            await self.stage.main.acknowledge(reply)  # a private answer would bring it no token
            self.stage.refresh()
        return reply.for_another_message()

    async def keep_public(self, answered: Reply) -> None:
        """Posts the public message again if it has been deleted, or cannot be edited for much longer."""
        async with self._moving:
            if not self.stage.is_writable(0 if self.state.in_final else WRITABLE_FOR_S):
                await self.stage.move(answered.for_another_message())

    def _redraw_now(self) -> None:
        if self.stage.is_writable(0):  # otherwise the tap that brings a token redraws it
            self.stage.refresh(urgent=self._phase_drawn is not self.cup.phase)
            self._redrawn_at, self._phase_drawn = now(), self.cup.phase

    # The cup's own clock.

    async def _run(self, stage: Stage) -> None:
        try:
            while not (self.cup.phase.over or self._arena.closing or self.state.paused):
                try:
                    await self._advance_or_wait()
                except StorageError as error:
                    log.warning("Cup %d waits for the database: %s", self._header.id, error)
                    self.restart_phase_clock()
                    await stage.sleeper.until(now() + RETRY_AFTER_S)
        finally:
            self._on_close(self)
        self.state.paused, self.state.in_final = True, False
        self._redraw.cancel()
        stage.show(self._screens)

    async def _advance_or_wait(self) -> None:
        cup, time = self.cup, unix_now()
        if self._must_restart_clock:
            self._must_restart_clock = False
            await self.move_on(cup.prolonged(time))
            self.state.in_final = False
            self.stage.show(self._screens)
        elif (after := cup.advanced(time, racing=bool(self.runs))) is not cup:
            await self.move_on(after)
        elif self._final_id and cup.final_is_due(time):
            await self._play_final(self._final_id)
        elif time < cup.deadline or self.runs:
            wait_s = cup.deadline - time if time < cup.deadline else RETRY_AFTER_S
            await self.stage.sleeper.until(now() + wait_s + CLOCK_TICK_S)
            if unix_now() >= cup.deadline > time:
                self.notice_change()
        else:
            self.state.paused = True  # nobody came, and the next tap carries on

    async def _play_final(self, race_id: int) -> None:
        header, record, arena = self._header, self.state.record, self._arena
        finalists = [
            await arena.venue.entrant_in(header.place, one, record.names[one]) for one in record.cup.finalists
        ]
        description = RaceDescription(
            race_id,
            header.place,
            replace(header.settings, kind=Kind.CUP_FINAL),
            secrets.randbits(63),
            tuple(finalists),
            Entry.FIXED,
            LOOKS[header.settings.mode].private_boards,
            series=Series(header.id),
            lobby_s=FINAL_LOBBY_S,
        )
        self.state.in_final = True
        if await begin_final(self._database, header.id, race_id):
            await arena.play(description, self.stage, self._score_final)
            await arena.sessions[race_id].recorder.wait()
        self._final_id = None
        self.restart_phase_clock()  # if it has given no champion, the check-in opens again

    async def _score_final(self, state: RaceState, record: RaceRecord) -> Aftermath:
        await save_final(self._database, self._header.id, record, _champion_of(state, record))
        return Aftermath()

    def _stop_races(self) -> None:
        for session in self._arena.sessions.values():
            series = session.state.description.series
            if series and series.id == self._header.id:
                session.end(Outcome.INTERRUPTED, Reason.CUP_CANCELLED)


def _champion_of(state: RaceState, record: RaceRecord) -> int | None:
    """The first person home, at once. If time runs out first, it is whoever set off and came closest."""
    best = next((racer for racer in record.racers if racer.user_id), None)
    if best is None:
        return None
    came_closest = record.outcome is Outcome.TIME_UP and not state.cut_short and best.steps and not best.left
    return best.user_id if best.place or came_closest else None
