"""Qualifying runs: one person, one private board, and a course that comes as the answer to their tap."""

import asyncio
from dataclasses import replace
from functools import partial

from bot.cups.desk import CupDesk
from bot.errors import Refusal
from bot.models.cups import CupHeader
from bot.models.description import Entry, RaceDescription
from bot.models.results import Aftermath, RaceRecord, SaveState
from bot.models.series import Series
from bot.models.state import RaceState
from bot.racing.arena import Arena
from bot.racing.stage import Stage, StageKind
from bot.storage.cups import claim_run, release_run, save_run
from bot.storage.database import StorageError
from bot.transport.reply import Reply
from bot.views.cup_run import RunScreens
from game.cup import course_layout, run_limit_ms
from game.modes import MODES, Kind
from game.race import Rival

COURSES_KEPT = 256


class CupRuns:
    def __init__(self, arena: Arena) -> None:
        self._arena = arena
        self._courses: dict[tuple[int, int, int], asyncio.Future[tuple[str, int]]] = {}

    async def start(self, desk: CupDesk, reply: Reply) -> bool:
        """Answers with the course, unless the round has closed or the cup is full. Raises Refusal."""
        desk.runs[reply.user_id] = None
        try:
            desk.runs[reply.user_id] = await self._open(desk, reply)
        except StorageError:
            desk.restart_phase_clock()
            raise
        finally:
            if desk.runs[reply.user_id] is None:
                del desk.runs[reply.user_id]
            desk.notice_change()
        return reply.user_id in desk.runs

    async def _open(self, desk: CupDesk, reply: Reply) -> Stage | None:
        try:
            description = await reply.patiently(self._claim(desk, reply))
            if description is None:
                return None
            reply = await desk.private_reply(reply)
            if desk.cup.phase.over:
                return None
            return self._arena.open(reply, partial(self._run, desk, description), StageKind.CROWD)
        except Refusal:
            await release_run(self._arena.database, reply.user_id, reply.id)
            raise

    async def _claim(self, desk: CupDesk, reply: Reply) -> RaceDescription | None:
        header, round = desk.state.record.header, desk.cup.round
        entrant = await self._arena.venue.entrant(reply)
        attempt = await claim_run(self._arena.database, header, round, entrant, reply.id)
        if attempt is None:
            return None
        layout, seed = await self._course(header, round, attempt)
        return RaceDescription(
            reply.id,
            header.place,
            replace(header.settings, kind=Kind.CUP_RUN),
            seed,
            (entrant,),
            Entry.AT_ONCE,
            layout=layout,
            rival=Rival(()),
            series=Series(header.id),
            lobby_s=0,
            time_limit_ms=run_limit_ms(header.settings.mode),
        )

    async def _course(self, header: CupHeader, round: int, attempt: int) -> tuple[str, int]:
        """Each is made once, however many people ask for it at the same moment."""
        key, recipe = (header.id, round, attempt), (header.settings.mode, header.seed, round, attempt)
        if not MODES[header.settings.mode].slow_to_prepare:
            return course_layout(*recipe)
        if key not in self._courses:
            if len(self._courses) >= COURSES_KEPT:
                del self._courses[next(iter(self._courses))]
            self._courses[key] = asyncio.ensure_future(self._arena.venue.worker.run(course_layout, *recipe))
        try:
            return await asyncio.shield(self._courses[key])
        except Exception:
            self._courses.pop(key, None)
            raise

    async def _run(self, desk: CupDesk, description: RaceDescription, stage: Stage) -> None:
        screens = partial(RunScreens, desk.cup.round, desk.cup.rounds)
        stage.tasks.spawn(_keep_public(desk, stage))
        try:
            state = await self._arena.play(description, stage, partial(self._score, desk), screens)
            await self._arena.sessions[description.id].recorder.wait()
            if state.cut_short or state.receipt.state is SaveState.FAILED:
                desk.restart_phase_clock()
        finally:
            del desk.runs[stage.opener.user_id]
            desk.notice_change()
        stage.tasks.spawn(_keep_public(desk, stage))

    async def _score(self, desk: CupDesk, state: RaceState, record: RaceRecord) -> Aftermath:
        if not state.cut_short:
            await save_run(self._arena.database, record)
            await desk.reread()
        return Aftermath()


async def _keep_public(desk: CupDesk, run: Stage) -> None:
    await run.until_posted()
    if run.main.token and not desk.state.paused:
        await desk.keep_public(run.main.token)
