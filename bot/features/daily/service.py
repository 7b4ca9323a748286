"""People's runs on the daily puzzle: their counted attempt, or practice against a ghost."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from bot.core.changes import OpenEvents
from bot.errors import Refusal
from bot.features.daily.courses import DailyCourses
from bot.features.daily.format import DAILY_RUN
from bot.features.daily.screens import DailyScreens, fetching_frame, interrupted_frame, started_elsewhere
from bot.language import say
from bot.models.description import RaceDescription
from bot.models.event import Event
from bot.models.locations import Location
from bot.models.results import RaceRecord, RacerRecord, SaveResult
from bot.models.state import Phase, RaceState
from bot.racing.arena import Arena
from bot.racing.messages import EventMessages
from bot.racing.screens.race_screens import FixedScreen
from bot.storage.daily import (
    LONGEST_ATTEMPT_S,
    Claim,
    best_run,
    claim_attempt,
    close_attempt,
    give_attempt_back,
    open_attempt,
)
from bot.storage.database import StorageError
from bot.storage.preferences import has_text_board
from bot.tasks import unix_now
from bot.transport.reply import Reply
from bot.workers import WorkerFailed
from game.daily import TIME_LIMIT_MS, day_of, time_limit_ms
from game.daily_course import ghost_of


class DailyRuns:
    def __init__(self, arena: Arena, events: OpenEvents, serves: Callable[[Location], bool]) -> None:
        """`serves` tells whether a location's interactions come to this process."""
        self._arena, self._database, self._events, self._serves = arena, arena.database, events, serves
        self.courses = DailyCourses(arena.database, arena.race_setup.worker)
        self._going: dict[int, EventMessages] = {}
        """By user id, until the result is stored."""

    def open(self, opener: Reply) -> None:
        """Starts a run on today's course, or shows again the one that this person has going."""
        if not self.resume(opener):
            self._going[opener.user_id] = self._arena.open(opener, partial(self._run, opener), DAILY_RUN)

    def resume(self, reply: Reply) -> bool:
        """Answers with the run that this person has going. Tells whether there is one."""
        if messages := self._going.get(reply.user_id):
            if messages.channel.location != reply.location:
                raise Refusal(
                    say("Your daily puzzle is under way in another server or chat. Finish it there.")
                )
            messages.open_own_board(reply)
        return messages is not None

    async def _run(self, opener: Reply, messages: EventMessages) -> None:
        opened_at = int(unix_now())
        day = day_of(opened_at)  # a run that crosses midnight belongs to the day it began
        messages.show(FixedScreen(partial(fetching_frame, day)))
        try:
            if await messages.open():
                await self._race(opener, messages, opened_at)
        except StorageError:
            _explain(messages, day, say("The database is not answering. Try again in a moment."))
        except WorkerFailed:
            _explain(messages, day, say("The puzzle is not ready. Try again in a moment."))
        finally:
            del self._going[opener.user_id]

    async def _race(self, opener: Reply, messages: EventMessages, opened_at: int) -> None:
        day = day_of(opened_at)
        course = await self.courses.get(day)
        reads_text = await has_text_board(self._database, opener.user_id)
        limit_ms = time_limit_ms(reads_text)
        held = await open_attempt(self._database, opener.user_id, day)
        if held and self._serves(held.location):  # its run would be going here, so it died
            await give_attempt_back(self._database, opener.user_id, held.race_id)
        claim = await claim_attempt(
            self._database,
            opener.location.id,
            opener.user_id,
            opener.id,
            opened_at,
            in_chat=not opener.location.is_server,
            extra_time_s=(limit_ms - TIME_LIMIT_MS) // 1000,
        )
        if claim is Claim.RUNNING_ELSEWHERE:
            lapses_at = (held.started_at + held.extra_time_s if held else opened_at) + LONGEST_ATTEMPT_S
            _explain(messages, day, started_elsewhere(lapses_at))
            return
        counts = claim is Claim.COUNTS
        best = None if counts else await best_run(self._database, opener.location.id, day)
        description = RaceDescription(
            opener.id,
            opener.location,
            course.settings,
            course.seed,
            ((await self._arena.race_setup.entrant(opener))._replace(reads_text=reads_text),),
            Event(DAILY_RUN),
            layout=course.layout,
            rival=ghost_of(best.name, best.inputs) if best else ghost_of("", ()),
            time_limit_ms=limit_ms,
        )
        scoring = partial(self._score_attempt, day) if counts else _score_practice
        with self._events.watching(opener.location.id, partial(self._reread_ghost, description, day, best)):
            session = await self._arena.play(
                description, messages, scoring, partial(DailyScreens, day, course, counts, best)
            )
        await session.saved()
        if counts and session.state.phase is Phase.CALLED_OFF:
            with suppress(StorageError):  # the claim then lapses by itself
                await give_attempt_back(self._database, opener.user_id, opener.id)

    async def _reread_ghost(self, description: RaceDescription, day: int, ghost: RacerRecord | None) -> None:
        is_gone = ghost and await best_run(self._database, description.location.id, day) != ghost
        if is_gone and (session := self._arena.sessions.get(description.id)):
            session.unname_rival()

    async def _score_attempt(self, day: int, state: RaceState, record: RaceRecord) -> SaveResult:
        if state.cut_short:
            await give_attempt_back(self._database, state.description.entrants[0].user_id, record.header.id)
            return SaveResult()
        return SaveResult(daily=await close_attempt(self._database, record, day))


async def _score_practice(_state: RaceState, _record: RaceRecord) -> SaveResult:
    return SaveResult()


def _explain(messages: EventMessages, day: int, trouble: str) -> None:
    messages.show(FixedScreen(partial(interrupted_frame, day, trouble, counts=False)))
