"""Qualifying runs: one person, one private board, and a course that comes as the answer to their tap."""

import asyncio
from functools import partial

from bot.errors import Refusal
from bot.features.cup.cards import Holder
from bot.features.cup.formats import QUALIFYING_RUN
from bot.features.cup.open_cup import OpenCup
from bot.features.cup.rights import Asker
from bot.features.cup.screens.run import RunScreens, run_label
from bot.models.cups import CupHeader
from bot.models.description import RaceDescription
from bot.models.event import Event
from bot.models.results import RaceRecord, SaveResult, SaveState
from bot.models.state import RaceState
from bot.racing.arena import Arena
from bot.racing.messages import EventMessages
from bot.storage.cups import claim_run, release_run, save_run
from bot.storage.database import StorageError
from bot.transport.reply import Reply
from game.cup import course_layout, run_limit_ms
from game.modes import MODES
from game.race import Rival

COURSES_KEPT = 256


class CupRuns:
    def __init__(self, arena: Arena) -> None:
        self._arena = arena
        self._courses: dict[tuple[int, int, int], asyncio.Future[tuple[str, int]]] = {}

    async def start(self, cup: OpenCup, reply: Reply, asker: Asker) -> bool:
        """Answers with the course, unless the round has closed or the cup is full. Raises Refusal."""
        cup.runs[reply.user_id] = None
        cup.cards.drop(reply)
        cup.notice_change()
        try:
            cup.runs[reply.user_id] = await self._open(cup, reply, asker)
        except StorageError:
            cup.clock.restart_phase()
            raise
        finally:
            if cup.runs[reply.user_id] is None:
                del cup.runs[reply.user_id]
                cup.notice_change()
        return reply.user_id in cup.runs

    async def _open(self, cup: OpenCup, reply: Reply, asker: Asker) -> EventMessages | None:
        description = await reply.defer_if_slow(self._claim(cup, reply))
        if description is None:
            return None
        reply = await cup.message.private_reply(reply)
        if cup.cup.phase.over:
            return None
        try:
            return self._arena.open(
                reply, partial(self._run, cup, Holder(asker), description), QUALIFYING_RUN
            )
        except Refusal:
            cup.clock.hold_round_for(reply.user_id)
            await release_run(self._arena.database, reply.user_id, reply.id)
            raise

    async def _claim(self, cup: OpenCup, reply: Reply) -> RaceDescription | None:
        header, round = cup.header, cup.cup.round_to_play
        entrant = await self._arena.race_setup.entrant(reply)
        # Before the course is shown, so that after a crash the rows say who has seen which.
        attempt = await claim_run(self._arena.database, header, round, entrant, reply.id)
        if attempt is None:
            return None
        layout, seed = await self._course(header, round, attempt)
        return RaceDescription(
            reply.id,
            header.location,
            header.settings,
            seed,
            (entrant,),
            Event(QUALIFYING_RUN, header.id),
            layout,
            Rival(()),
            run_limit_ms(header.settings.mode),
        )

    async def _course(self, header: CupHeader, round: int, attempt: int) -> tuple[str, int]:
        """Each is made once, however many people ask for it at the same moment."""
        key, recipe = (header.id, round, attempt), (header.settings.mode, header.seed, round, attempt)
        if not MODES[header.settings.mode].slow_to_prepare:
            return course_layout(*recipe)
        if key not in self._courses:
            if len(self._courses) >= COURSES_KEPT:
                del self._courses[next(iter(self._courses))]
            self._courses[key] = asyncio.ensure_future(
                self._arena.race_setup.worker.run(course_layout, *recipe)
            )
        try:
            return await asyncio.shield(self._courses[key])
        except Exception:
            self._courses.pop(key, None)
            raise

    async def _run(
        self, cup: OpenCup, holder: Holder, description: RaceDescription, messages: EventMessages
    ) -> None:
        screens = partial(
            RunScreens, run_label(cup.cup, holder.asker.user_id), partial(cup.cards.draw, holder)
        )
        messages.tasks.spawn(_keep_public(cup, messages))
        try:
            session = await self._arena.play(description, messages, partial(self._score, cup), screens)
            await session.saved()
            if session.state.cut_short or session.state.receipt.state is SaveState.FAILED:
                cup.clock.restart_phase()
        finally:
            del cup.runs[description.entrants[0].user_id]
            cup.notice_change()
        if messages.main.token:
            cup.cards.keep(holder, messages.main.token)
        messages.tasks.spawn(_keep_public(cup, messages))

    async def _score(self, cup: OpenCup, state: RaceState, record: RaceRecord) -> SaveResult:
        if not state.cut_short:
            await save_run(self._arena.database, record)
            await cup.rows.reread()
        return SaveResult()


async def _keep_public(cup: OpenCup, run: EventMessages) -> None:
    await run.until_posted()
    if run.main.token and not cup.state.paused:
        await cup.message.keep_public(run.main.token)
