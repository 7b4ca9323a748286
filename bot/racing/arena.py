"""All the races in this process, and the messages that they are on."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial

from bot import metrics
from bot.errors import Refusal
from bot.language import say
from bot.models.description import RaceDescription
from bot.models.locations import Channel, Location
from bot.models.race_format import RaceFormat
from bot.models.refusals import Declined, RefusalReason
from bot.models.results import RaceRecord, SaveResult
from bot.models.state import Phase, RaceState, Reason
from bot.racing.admission import Admission
from bot.racing.backlog import Backlog
from bot.racing.formats import Formats
from bot.racing.match_types import MATCH_TYPES
from bot.racing.messages import EventMessages
from bot.racing.private_notes import tell_if_too_quick, tell_of_rival
from bot.racing.race_setup import RaceSetup
from bot.racing.screens.protocols import Screens
from bot.racing.session import Scoring, Session
from bot.settings import Settings
from bot.storage.database import Database
from bot.storage.races import save_race
from bot.tasks import Tasks, now
from bot.transport.clock import DiscordClock
from bot.transport.loop_lag import LoopLag
from bot.transport.pacing import ChannelPaces
from bot.transport.reply import Reply
from bot.workers import Worker
from game.race import Outcome

log = logging.getLogger(__name__)

LAST_WRITES_S = 3.0
LAST_FRAMES_S = 1.0
_STANDING = RaceFormat(stored_as=(), is_on_standing_message=True)
"""For a message that is opened before any race is on it, or with none to come."""

RunEvent = Callable[[EventMessages], Awaitable[object]]
"""Plays one race on the messages, or several."""


class Arena:
    """Opens races, keeps track of those that are running, and ends them when the bot stops."""

    def __init__(self, settings: Settings, database: Database, clock: DiscordClock) -> None:
        self.database = database
        self.race_setup = RaceSetup(database, Worker(relief=Worker()))
        self.formats = Formats()
        self.new_id = clock.new_id
        self.max_open_per_person = settings.max_open_per_person
        loop_lag = LoopLag()
        self.admission = Admission(settings, loop_lag)
        self._paces = ChannelPaces(loop_lag)
        self._backlog = Backlog()
        self.sessions: dict[int, Session] = {}
        """By race id. A race stays until its event's last frame is through, a little after it is over."""
        self._races_on: dict[EventMessages, list[Session]] = {}
        self._admitted: set[EventMessages] = set()
        """Those that count against the limits, as a race is on or another is to come."""
        self._latest_in_channel: dict[int, EventMessages] = {}
        self._tasks = Tasks(on_error=lambda error: log.error("A race did not close cleanly", exc_info=error))

    def lobby_in(self, channel_id: int) -> Session | None:
        """Find the channel's race, if it has yet to start."""
        messages = self._public_race_in(channel_id)
        sessions = self._races_on[messages] if messages else []
        return sessions[-1] if sessions and sessions[-1].state.waiting else None

    def latest_round(self, session: Session) -> Session:
        """Find the race that this one's messages show by now."""
        return self._races_on[session.messages][-1]

    async def next_round(self, ended: Session) -> Session:
        """Wait for the round that follows. If the series breaks off, give the one that has ended."""
        rounds = self._races_on[ended.messages]
        await ended.handed_over.wait()
        return rounds[-1]

    def open(self, opener: Reply, run_event: RunEvent, race_format: RaceFormat) -> EventMessages:
        """Run an event whose main message is the answer to `opener`. Raises Refusal."""
        if race_format.takes_channel:
            self._refuse_if_taken(opener)
        messages = EventMessages(opener.channel, self._paces.of(opener.channel_id), race_format, opener)
        try:
            self.admission.admit(messages, opener.user_id)
        except Refusal:
            messages.tasks.close_idle()
            raise
        self._admitted.add(messages)
        if race_format.takes_channel:
            self._latest_in_channel[opener.channel_id] = messages
        return self._begin(messages, run_event)

    def open_own(
        self, opener: Reply, run_event: RunEvent, race_format: RaceFormat, subject: int = 0
    ) -> EventMessages:
        """Open an event that counts against the number that one person may have open. Raises Refusal.

        They have one private board for each `subject` in a channel, and asking again shows that one.
        """
        owned = self.messages_of(opener.user_id)
        for messages in owned:
            if messages.solo and (messages.channel.id, messages.subject) == (opener.channel_id, subject):
                messages.open_own_board(opener)
                return messages
        if len(owned) >= self.max_open_per_person:
            raise Declined(
                RefusalReason.TOO_MANY_OPEN, self.max_open_per_person, [one.channel.id for one in owned]
            )
        messages = self.open(opener, run_event, race_format)
        messages.owner_id = opener.user_id
        messages.subject = subject
        return messages

    def open_standing(self, channel: Channel, run_event: RunEvent) -> EventMessages:
        """Run an event that needs no tap, and that no limit refuses."""
        return self._begin(EventMessages(channel, self._paces.of(channel.id), _STANDING, None), run_event)

    def races_of(self, event_id: int) -> list[Session]:
        """List an event's running races."""
        return [session for session in self.sessions.values() if session.state.event.id == event_id]

    def messages_of(self, user_id: int) -> list[EventMessages]:
        """List the events that count against a person's limit."""
        return [messages for messages in self._races_on if messages.owner_id == user_id]

    @property
    def closing(self) -> bool:
        """Whether the bot is about to stop, and so opens no race."""
        return self.admission.closing

    async def play(
        self,
        description: RaceDescription,
        messages: EventMessages,
        scoring: Scoring,
        screens: Callable[[RaceState], Screens],
    ) -> Session:
        """Run a race to its end, and store it in the background."""
        session = Session(description, messages, scoring, self.race_setup, self._backlog)
        self.sessions[session.id] = session
        self._hand_over(messages)
        self._races_on[messages].append(session)
        settings = description.settings
        state = session.state
        log.info(
            "Race %d opened in %d, channel %d: %s, %s",
            description.id,
            description.location.id,
            messages.channel.id,
            settings.mode,
            settings.difficulty,
        )
        messages.report_trouble_to(session)
        messages.show(MATCH_TYPES[settings.mode].text_screens(screens(state), state))
        if self.admission.closing:
            session.end(Outcome.INTERRUPTED, Reason.RESTART)
        await session.run()
        outcome = state.match.outcome if state.phase is Phase.OVER else "called off"
        metrics.RACES.labels(settings.mode, outcome).inc()
        return session

    async def save(self, record: RaceRecord) -> SaveResult:
        """Save the race, and update ratings and records."""
        return await save_race(self.database, record)

    def note_outage(self, is_affected: Callable[[Location], bool]) -> None:
        """Note that taps from some locations may not be arriving, so that a time-out there is excused."""
        for session in self.sessions.values():
            if is_affected(session.state.description.location) and not session.state.over:
                session.state.cut_off = True

    def send_off(self, location_id: int, user_id: int) -> None:
        """Take someone out of the location's races, so that nobody waits for them."""
        for session in self.sessions.values():
            player = session.state.lobby.players.get(user_id)
            if player and session.guild_id == location_id and not session.state.over:
                session.send_off(player)

    def lose(self, location_id: int) -> None:
        """End the races of a channel or server that is gone."""
        for messages in self._races_on:
            if location_id in (messages.channel.id, messages.channel.location.id):
                messages.main.abandon()

    async def wind_down(self, grace: float) -> None:
        """Refuse new races, call off lobbies, and give running races this long to finish and be saved."""
        self._start_closing()
        for session in self.sessions.values():
            if session.state.waiting:
                session.end(Outcome.INTERRUPTED, Reason.RESTART)
        await self._wait_for_writes(grace)

    async def end_and_save(self, within: float) -> None:
        """End the races that still run, and give the database this long to take their results."""
        self._end_all()
        await self._wait_for_writes(within)

    async def interrupt_all(self) -> None:
        """End what is left, with a short wait for the database and another for the last frames."""
        self._end_all()
        await self._tasks.wait(LAST_WRITES_S)
        for session in self.sessions.values():
            session.recorder.give_up()
        await self._tasks.wait(LAST_FRAMES_S)

    async def close(self) -> None:
        """Cancel whatever still runs, and stop the worker that prepares courses."""
        await self._tasks.close()
        self.race_setup.worker.close()

    def _end_all(self) -> None:
        self._start_closing()
        for session in self.sessions.values():
            session.end(Outcome.INTERRUPTED, Reason.RESTART)

    async def _wait_for_writes(self, within: float) -> None:
        deadline = now() + within
        while now() < deadline and any(session.writing for session in self.sessions.values()):  # noqa: ASYNC110
            await asyncio.sleep(0.1)

    def _start_closing(self) -> None:
        self.admission.closing = True
        for messages in self._races_on:
            messages.sleeper.wake()

    def _public_race_in(self, channel_id: int) -> EventMessages | None:
        messages = self._latest_in_channel.get(channel_id)
        return messages if messages and messages in self._admitted and not messages.solo else None

    def _refuse_if_taken(self, opener: Reply) -> None:
        if running := self._public_race_in(opener.channel_id):
            if not opener.is_tap:
                running.main.resend()  # if its message has been deleted, this finds out
            link = running.channel.link_to(running.message_id)
            raise Refusal(
                say("This channel already has a race: {link}\nIf it is gone, type `/race` again.", link=link),
                repeat_key="channel taken",
            )

    def _begin(self, messages: EventMessages, run_event: RunEvent) -> EventMessages:
        self._races_on[messages] = []
        self._tasks.spawn(self._run(messages, run_event))
        return messages

    async def _run(self, messages: EventMessages, run_event: RunEvent) -> None:
        races = int(messages in self._admitted)
        metrics.RACES_RUNNING.inc(races)
        try:
            await self._play_and_store(messages, run_event)
            await messages.settle()
            for session in reversed(self._races_on[messages]):
                await tell_if_too_quick(session.state)
                await tell_of_rival(self.database, session.state, partial(self._is_newest, messages))
        finally:
            metrics.RACES_RUNNING.dec(races)
            await messages.tasks.close()
            self._forget(messages)

    async def _play_and_store(self, messages: EventMessages, run_event: RunEvent) -> None:
        was_admitted = messages in self._admitted
        try:
            await run_event(messages)
            self._free(messages)
            for session in self._races_on[messages]:
                await session.saved()
        finally:
            self._free(messages)
            if was_admitted:
                self.admission.note_stored()

    def _is_newest(self, messages: EventMessages) -> bool:
        """Tell whether no race has opened in the channel since, in public or in private."""
        return not any(
            other.channel.id == messages.channel.id and other.opened_at > messages.opened_at
            for other in self._races_on
        )

    def _hand_over(self, messages: EventMessages) -> None:
        for session in self._races_on[messages]:
            session.handed_over.set()

    def _free(self, messages: EventMessages) -> None:
        self._hand_over(messages)
        messages.owner_id = None
        if messages in self._admitted:
            self._admitted.remove(messages)
            self.admission.release(messages)

    def _forget(self, messages: EventMessages) -> None:
        for session in self._races_on.pop(messages):
            del self.sessions[session.id]
        if self._latest_in_channel.get(messages.channel.id) is messages:
            del self._latest_in_channel[messages.channel.id]
        self._paces.release(messages.channel.id, now())
