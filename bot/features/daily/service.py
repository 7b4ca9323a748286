"""Holds people's runs on the daily puzzle: their counted attempt, or practice against a ghost."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from bot.core.changes import OpenEvents
from bot.errors import Refusal
from bot.features.daily.attempts import is_given_back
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


class _StartedElsewhere(Exception):
    """Another process holds the person's attempt, until it ends or lapses."""

    def __init__(self, lapses_at: int) -> None:
        self.lapses_at = lapses_at


class DailyRuns:
    """The daily runs in this process. A person has one at a time."""

    def __init__(self, arena: Arena, events: OpenEvents, serves: Callable[[Location], bool]) -> None:
        """Set it up. `serves` tells whether a location's interactions come to this process."""
        self.courses = DailyCourses(arena.database, arena.race_setup.worker)
        self._arena = arena
        self._database = arena.database
        self._events = events
        self._serves = serves
        self._under_way: dict[int, EventMessages] = {}
        """Each run's messages by user id, until its result is stored."""

    def open(self, opener: Reply) -> None:
        """Start a run on today's course, or show again the one that this person has under way."""
        if not self.resume(opener):
            self._under_way[opener.user_id] = self._arena.open(opener, partial(self._run, opener), DAILY_RUN)

    def resume(self, reply: Reply) -> bool:
        """Answer with the run that this person has under way, and tell whether there is one."""
        messages = self._under_way.get(reply.user_id)
        if messages is None:
            return False
        if messages.channel.location != reply.location:
            raise Refusal(say("Your daily puzzle is under way in another server or chat. Finish it there."))
        messages.open_own_board(reply)
        return True

    async def _run(self, opener: Reply, messages: EventMessages) -> None:
        """Post the board and see the run through, or say on the board why there can be none."""
        opened_at = int(unix_now())
        day = day_of(opened_at)  # a run that crosses midnight belongs to the day it began
        messages.show(FixedScreen(partial(fetching_frame, day)))
        try:
            if await messages.open():
                await self._play(opener, messages, opened_at)
        except _StartedElsewhere as other_run:
            _explain(messages, day, started_elsewhere(other_run.lapses_at))
        except StorageError:
            _explain(messages, day, say("The database is not answering. Try again in a moment."))
        except WorkerFailed:
            _explain(messages, day, say("The puzzle is not ready. Try again in a moment."))
        finally:
            del self._under_way[opener.user_id]

    async def _play(self, opener: Reply, messages: EventMessages, opened_at: int) -> None:
        """Play the person's attempt, or practice if that is spent."""
        day = day_of(opened_at)
        course = await self.courses.get(day)
        reads_text = await has_text_board(self._database, opener.user_id)
        limit_ms = time_limit_ms(reads_text)
        counts = await self._claim_attempt(opener, opened_at, limit_ms)
        ghost = None if counts else await best_run(self._database, opener.location.id, day)
        entrant = await self._arena.race_setup.entrant(opener)
        description = RaceDescription(
            opener.id,
            opener.location,
            course.settings,
            course.seed,
            (entrant._replace(reads_text=reads_text),),
            Event(DAILY_RUN),
            layout=course.layout,
            rival=ghost_of(ghost.name, ghost.inputs) if ghost else ghost_of("", ()),
            time_limit_ms=limit_ms,
        )
        scoring = partial(self._score_attempt, day) if counts else _score_practice
        screens = partial(DailyScreens, day, course, counts, ghost)
        check_ghost = partial(self._check_ghost, description, day, ghost)
        with self._events.watching(opener.location.id, check_ghost):
            session = await self._arena.play(description, messages, scoring, screens)
        await session.saved()
        if counts and session.state.phase is Phase.CALLED_OFF:
            with suppress(StorageError):  # the claim then lapses by itself
                await give_attempt_back(self._database, opener.user_id, opener.id)

    async def _claim_attempt(self, opener: Reply, opened_at: int, limit_ms: int) -> bool:
        """Claim the day's attempt for this run, and tell whether it counts. Raises `_StartedElsewhere`."""
        earlier = await open_attempt(self._database, opener.user_id, day_of(opened_at))
        if earlier and self._serves(earlier.location):  # its run would be under way here, so it died
            await give_attempt_back(self._database, opener.user_id, earlier.race_id)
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
            counted_from = earlier.started_at + earlier.extra_time_s if earlier else opened_at
            raise _StartedElsewhere(counted_from + LONGEST_ATTEMPT_S)
        return claim is Claim.COUNTS

    async def _check_ghost(self, description: RaceDescription, day: int, ghost: RacerRecord | None) -> None:
        """Take the name off a ghost whose run has left the ranking, as after a void or a deletion."""
        if ghost is None:
            return
        best = await best_run(self._database, description.location.id, day)
        session = self._arena.sessions.get(description.id)
        if session and best != ghost:
            session.unname_rival()

    async def _score_attempt(self, day: int, state: RaceState, record: RaceRecord) -> SaveResult:
        """Store the attempt's result, or give the attempt back if its run was cut short."""
        if is_given_back(state):
            await give_attempt_back(self._database, state.description.entrants[0].user_id, record.header.id)
            return SaveResult()
        return SaveResult(daily=await close_attempt(self._database, record, day))


async def _score_practice(_state: RaceState, _record: RaceRecord) -> SaveResult:
    """Store nothing."""
    return SaveResult()


def _explain(messages: EventMessages, day: int, trouble: str) -> None:
    """Replace the board with the reason why no run has started."""
    messages.show(FixedScreen(partial(interrupted_frame, day, trouble, counts=False)))
