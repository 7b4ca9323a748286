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
from bot.racing.stage import Stage
from bot.storage.cups import load_cup, save_final, store_progress
from bot.storage.database import StorageError
from bot.tasks import Timer, now, unix_now
from bot.transport.reply import Reply
from bot.views.cup import cup_frame
from bot.views.modes import LOOKS
from bot.views.screens import Still
from game.cup import Cup, CupPhase
from game.modes import Kind
from game.race import Outcome

log = logging.getLogger(__name__)

REDRAW_EVERY_S = 3.0
"""Keeps a crowd's news within a limit of 30 edits a minute."""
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
        self.final_id = 0
        """The id of the latest check-in, which is unique and has opened no race."""
        self._arena, self._database, self._on_close = arena, arena.database, on_close
        self._changes = self._changes_loaded = 0
        self._loading, self._moving = asyncio.Lock(), False
        self.stage = arena.host(opener, self._run)
        self.stage.echoes = False  # the next desk may be writing to the message by then
        self._screens = Still(partial(cup_frame, self.state))
        self.stage.show(self._screens)
        self._redraw = Timer(self.stage.tasks, self.stage.refresh)

    @property
    def cup(self) -> Cup:
        return self.state.record.cup

    async def catch_up(self) -> None:
        """Reads the cup again after a write. Those who ask at the same time share one read."""
        wanted = self._changes = self._changes + 1
        async with self._loading:
            if self._changes_loaded < wanted:
                changes, before = self._changes, self.state.record
                found = await load_cup(self._database, before.header.place, before.header.id)
                deleted = replace(before, cup=replace(before.cup, phase=CupPhase.CANCELLED))
                self.state.record, self._changes_loaded = found or deleted, changes
                self.notice_change(urgent=self.cup.phase is not before.cup.phase)

    def notice_change(self, *, urgent: bool = False) -> None:
        self.state.racing = frozenset(self.runs)
        if urgent:
            self.stage.refresh(urgent=True)
        elif not self._redraw.pending:
            self._redraw.start(now() + REDRAW_EVERY_S)
        self.stage.sleeper.wake()

    async def move_on(self, after: Cup) -> None:
        await store_progress(self._database, self.state.record.header.id, self.cup, after)
        await self.catch_up()

    async def answer_privately(self, reply: Reply) -> Reply:
        """What to post a private answer with. Such answers bring the public message no token, so one may."""
        if self.stage.is_on_main(reply) and not self.stage.is_writable(WRITABLE_FOR_S):
            await self.stage.main.acknowledge(reply)
            self.stage.refresh()
            return reply.for_another_message()
        return reply

    async def keep_public(self, answered: Reply) -> None:
        """Posts the public message again if it has been deleted, or cannot be edited for much longer."""
        if not (self._moving or self.state.in_final or self.stage.is_writable(WRITABLE_FOR_S)):
            self._moving = True
            try:
                await self.stage.move(answered.for_another_message())
            finally:
                self._moving = False

    def stop_races(self) -> None:
        for session in self._arena.sessions.values():
            series = session.state.description.series
            if series and series.id == self.state.record.header.id:
                session.end(Outcome.INTERRUPTED, Reason.CUP_CANCELLED)

    async def _run(self, stage: Stage) -> None:
        try:
            while not (self.cup.phase.over or self._arena.closing or self.state.paused):
                try:
                    await self._take_a_step()
                except StorageError as error:
                    log.warning("Cup %d waits for the database: %s", self.state.record.header.id, error)
                    await stage.sleeper.until(now() + RETRY_AFTER_S)
        finally:
            self._on_close(self)
        self.state.paused = True
        self._redraw.cancel()
        stage.show(self._screens)

    async def _take_a_step(self) -> None:
        cup, time = self.cup, unix_now()
        if (after := cup.advanced(time, racing=bool(self.runs))) is not cup:
            await self.move_on(after)
        elif cup.final_is_due(time):
            await self._play_final()
        elif time < cup.deadline or self.runs:
            wait_s = cup.deadline - time if time < cup.deadline else RETRY_AFTER_S
            await self.stage.sleeper.until(now() + wait_s)
            if unix_now() >= cup.deadline > time:
                self.notice_change()
        else:
            self.state.paused = True  # nobody came, and the next tap carries on

    async def _play_final(self) -> None:
        record, stage, arena = self.state.record, self.stage, self._arena
        header, self.state.in_final = record.header, True
        try:
            finalists = [
                await arena.venue.entrant_in(header.place, one, record.names[one])
                for one in self.cup.finalists
            ]
            description = RaceDescription(
                self.final_id,
                header.place,
                replace(header.settings, kind=Kind.CUP_FINAL),
                secrets.randbits(63),
                tuple(finalists),
                Entry.FIXED,
                LOOKS[header.settings.mode].private_boards,
                language=stage.language,
                series=Series(header.id),
                lobby_s=FINAL_LOBBY_S,
            )
            await arena.play(description, stage, self._score_final)
            await arena.sessions[description.id].recorder.wait()
        finally:
            self.state.in_final = False
        # Whatever the database does next, this final is not played again with the same check-ins.
        before = self.cup
        self.state.record = replace(self.state.record, cup=before.resumed(unix_now()))
        await store_progress(self._database, header.id, before, self.cup)
        await self.catch_up()
        stage.show(self._screens)

    async def _score_final(self, state: RaceState, record: RaceRecord) -> Aftermath:
        """The first person home is champion at once. If none gets there, it is whoever came closest."""
        best = next((racer for racer in record.racers if racer.user_id), None)
        is_decided = best and (best.place or (record.outcome and not state.cut_short and not state.reason))
        champion_id = best.user_id if best and is_decided else None
        await save_final(self._database, self.state.record.header.id, record, champion_id)
        return Aftermath()
