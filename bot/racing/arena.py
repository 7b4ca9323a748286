"""All the races in this process, and the stages that they are on."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from bot import metrics
from bot.errors import Refusal
from bot.language import say
from bot.models.description import RaceDescription
from bot.models.event import Boards
from bot.models.places import Channel, Place
from bot.models.refusals import Declined, Ground
from bot.models.results import Aftermath, RaceRecord
from bot.models.state import Phase, RaceState, Reason
from bot.racing.admission import Admission
from bot.racing.afterwords import tell_if_too_quick, tell_of_rival
from bot.racing.session import Scoring, Session
from bot.racing.stage import Stage
from bot.racing.venue import Venue
from bot.settings import Settings
from bot.storage.database import Database
from bot.storage.races import save_race
from bot.tasks import Tasks, now
from bot.transport.clock import DiscordClock
from bot.transport.pacing import ChannelPaces
from bot.transport.reply import Reply
from bot.transport.strain import Strain
from bot.views.screens import Screens
from bot.views.text.screens import TextScreens
from bot.workers import Worker
from game.race import Outcome

log = logging.getLogger(__name__)

LAST_WRITES_S = 3.0

Programme = Callable[[Stage], Awaitable[object]]
"""What happens on a stage: one race, or several."""


class Arena:
    def __init__(self, settings: Settings, database: Database, clock: DiscordClock) -> None:
        self.database, self.venue = database, Venue(database, Worker())
        self.new_id = clock.new_id
        self.max_open_per_person = settings.max_open_per_person
        strain = Strain()
        self.admission, self._paces = Admission(settings, strain), ChannelPaces(strain)
        self.sessions: dict[int, Session] = {}
        """By race id. A race stays until its stage's last frame is through, a little after it is over."""
        self._stages: dict[Stage, list[Session]] = {}
        self._admitted: set[Stage] = set()
        """Those that count against the limits, as a race is on or another is to come."""
        self._latest_in_channel: dict[int, Stage] = {}
        self._tasks = Tasks(on_error=lambda error: log.error("A race did not close cleanly", exc_info=error))

    def lobby_in(self, channel_id: int) -> Session | None:
        """The channel's race, if it has yet to start."""
        stage = self._holder_of(channel_id)
        sessions = self._stages[stage] if stage else []
        return sessions[-1] if sessions and sessions[-1].state.waiting else None

    def latest_round(self, session: Session) -> Session:
        """The race that its messages show by now."""
        return self._stages[session.stage][-1]

    async def next_round(self, ended: Session) -> Session:
        """Waits for the round that follows. If the series breaks off, it gives the one that has ended."""
        rounds = self._stages[ended.stage]
        await ended.handed_over.wait()
        return rounds[-1]

    def open(self, opener: Reply, programme: Programme, boards: Boards) -> Stage:
        """Runs the programme on a new stage, which takes over the answer to `opener`. Raises Refusal."""
        stage = Stage(opener.channel, self._paces.of(opener.channel_id), boards, opener)
        if boards is Boards.CHANNEL:
            self._refuse_if_taken(opener)
        self.admission.admit(stage, opener.user_id)
        self._admitted.add(stage)
        if boards is Boards.CHANNEL:
            self._latest_in_channel[opener.channel_id] = stage
        return self._begin(stage, programme)

    def open_own(self, opener: Reply, programme: Programme, boards: Boards) -> Stage:
        """Like `open`, for what a person could otherwise open any number of.

        They have one private stage in a channel, and asking for another shows that one again.
        """
        owned = self.stages_of(opener.user_id)
        for stage in owned:
            if stage.solo and stage.channel.id == opener.channel_id:
                stage.open_own_board(opener)
                return stage
        if len(owned) >= self.max_open_per_person:
            raise Declined(Ground.TOO_MANY_OPEN, self.max_open_per_person, [one.channel.id for one in owned])
        stage = self.open(opener, programme, boards)
        stage.owner_id = opener.user_id
        return stage

    def open_standing(self, channel: Channel, programme: Programme) -> Stage:
        """Runs the programme on a new stage that needs no tap, and that no limit refuses."""
        return self._begin(Stage(channel, self._paces.of(channel.id), Boards.STANDING, None), programme)

    def races_of(self, event_id: int) -> list[Session]:
        return [session for session in self.sessions.values() if session.state.event.id == event_id]

    def stages_of(self, user_id: int) -> list[Stage]:
        return [stage for stage in self._stages if stage.owner_id == user_id]

    @property
    def closing(self) -> bool:
        return self.admission.closing

    async def play(
        self,
        description: RaceDescription,
        stage: Stage,
        scoring: Scoring,
        screens: Callable[[RaceState], Screens],
    ) -> Session:
        """Runs a race to its end, and stores it in the background."""
        session = self.sessions[description.id] = Session(description, stage, scoring, self.venue)
        self._hand_over(stage)
        self._stages[stage].append(session)
        settings, state = description.settings, session.state
        log.info(
            "Race %d opened in %d, channel %d: %s, %s",
            description.id,
            description.place.id,
            stage.channel.id,
            settings.mode,
            settings.difficulty,
        )
        stage.performer = session
        stage.show(TextScreens(screens(state), state))
        if self.admission.closing:
            session.end(Outcome.INTERRUPTED, Reason.RESTART)
        await session.run()
        outcome = state.race.outcome if state.phase is Phase.OVER else "called off"
        metrics.RACES.labels(settings.mode, outcome).inc()
        return session

    async def save(self, record: RaceRecord) -> Aftermath:
        """As an ordinary race, which its kind may rate or let set records."""
        return await save_race(self.database, record)

    def note_outage(self, is_affected: Callable[[Place], bool]) -> None:
        """Taps from these places may not be arriving."""
        for session in self.sessions.values():
            if is_affected(session.state.description.place) and not session.state.over:
                session.state.cut_off = True

    def send_off(self, place_id: int, user_id: int) -> None:
        """Takes someone out of the place's races, so that nobody waits for them."""
        for session in self.sessions.values():
            if (
                session.guild_id == place_id
                and user_id in session.state.lobby.names
                and not session.state.over
            ):
                session.leave(user_id)
                session.show_news()

    def lose(self, place_id: int) -> None:
        """Ends the races of a channel or server that is gone."""
        for stage in self._stages:
            if place_id in (stage.channel.id, stage.channel.place.id):
                stage.main.abandon()

    async def wind_down(self, grace: float) -> None:
        """Refuses new races, calls off lobbies, and gives running races this long to finish and be saved."""
        self._start_closing()
        for session in self.sessions.values():
            if session.state.waiting:
                session.end(Outcome.INTERRUPTED, Reason.RESTART)
        deadline = now() + grace
        while now() < deadline and any(session.writing for session in self.sessions.values()):  # noqa: ASYNC110
            await asyncio.sleep(0.1)

    async def interrupt_all(self) -> None:
        """Ends what is left, with a short wait for the database and another for the last frames."""
        self._start_closing()
        for session in self.sessions.values():
            session.end(Outcome.INTERRUPTED, Reason.RESTART)
        await self._tasks.wait(LAST_WRITES_S)
        for session in self.sessions.values():
            session.recorder.give_up()
        await self._tasks.wait(LAST_WRITES_S)

    async def close(self) -> None:
        await self._tasks.close()
        self.venue.worker.close()

    def _start_closing(self) -> None:
        self.admission.closing = True
        for stage in self._stages:
            stage.sleeper.wake()

    def _holder_of(self, channel_id: int) -> Stage | None:
        stage = self._latest_in_channel.get(channel_id)
        return stage if stage and stage in self._admitted and not stage.solo else None

    def _refuse_if_taken(self, opener: Reply) -> None:
        if running := self._holder_of(opener.channel_id):
            if not opener.is_tap:
                running.main.resend()  # if its message has been deleted, this finds out
            link = running.channel.link_to(running.message_id)
            raise Refusal(
                say("This channel already has a race: {link}\nIf it is gone, type `/race` again.", link=link),
                gist="channel taken",
            )

    def _begin(self, stage: Stage, programme: Programme) -> Stage:
        self._stages[stage] = []
        self._tasks.spawn(self._run(stage, programme))
        return stage

    async def _run(self, stage: Stage, programme: Programme) -> None:
        races = int(stage in self._admitted)
        metrics.RACES_RUNNING.inc(races)
        try:
            await programme(stage)
            self._free(stage)
            for session in self._stages[stage]:
                await session.saved()
            await stage.settle()
            for session in reversed(self._stages[stage]):
                await tell_if_too_quick(session)
                await tell_of_rival(self.database, session)
        finally:
            self._free(stage)
            metrics.RACES_RUNNING.dec(races)
            await stage.tasks.close()
            self._forget(stage)

    def _hand_over(self, stage: Stage) -> None:
        for session in self._stages[stage]:
            session.handed_over.set()

    def _free(self, stage: Stage) -> None:
        self._hand_over(stage)
        stage.owner_id = None
        if stage in self._admitted:
            self._admitted.remove(stage)
            self.admission.release(stage)

    def _forget(self, stage: Stage) -> None:
        for session in self._stages.pop(stage):
            del self.sessions[session.id]
        if self._latest_in_channel.get(stage.channel.id) is stage:
            del self._latest_in_channel[stage.channel.id]
        self._paces.release(stage.channel.id, now())
