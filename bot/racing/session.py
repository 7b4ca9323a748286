"""The life of one race: its phases, its clock and its saving."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.models.description import Entrant, RaceDescription, with_handicap
from bot.models.event import Event
from bot.models.results import RaceHeader, RaceRecord, Receipt, SaveResult
from bot.models.state import Phase, RaceState, Reason
from bot.racing.messages import EventMessages
from bot.racing.race_setup import RaceSetup
from bot.racing.recorder import Recorder
from bot.racing.second_taps import SecondTaps
from bot.storage.database import StorageError
from bot.tasks import Sleeper, now, unix_now
from bot.transport.live_message import LiveMessage
from bot.transport.reply import Reply
from game.ladder import level_of
from game.lobby import Lobby
from game.modes import MODES, RaceSettings
from game.race import Outcome, Race, Racer

log = logging.getLogger(__name__)

COUNTDOWN_S = 3
REVEAL_WITHIN_S = 70.0
"""Outlasts a limit of so many edits a minute."""
SAVE_WAIT_S = 0.05
"""How long a finishing tap waits for its result to be stored, so as to carry it as final."""
SLOWED_SAVE_WAIT_S = 0.3
"""The same where an edit may be far off."""
CROWD_SAVE_WAIT_S = 1.0
"""The same in a crowd, where an edit for each finish would use up those of the public message."""

Scoring = Callable[[RaceState, RaceRecord], Awaitable[SaveResult]]
"""Stores what is settled of a race. It is called at each finish and at the end, and again if it fails."""


class Session:
    def __init__(
        self, description: RaceDescription, messages: EventMessages, scoring: Scoring, race_setup: RaceSetup
    ) -> None:
        self.id, self.guild_id = description.id, description.location.id
        self.messages, self._race_setup = messages, race_setup
        host, wait_s = description.entrants[0], description.event.format.lobby_s
        lobby = Lobby(host.user_id, host.name, next(iter(host.seats), None))
        self.state = RaceState(description, lobby, Receipt(), unix_now() + wait_s, COUNTDOWN_S)
        self.state.entered_by[host.user_id] = host.entered_by
        self.second_taps = SecondTaps(self.state, messages)
        self.recorder = Recorder(
            partial(scoring, self.state), self.state.receipt, messages.tasks, self._show_save
        )
        self.start_asked = not wait_s
        self.lined_up = asyncio.Event()
        """Set when the countdown is over, and the course is about to be shown."""
        self.handed_over = asyncio.Event()
        """Set once another race has taken its messages, or none will."""
        self.finishing_taps: dict[int, Reply] = {}
        """By user id."""
        self._look_ups: list[asyncio.Task[None]] = []
        self._sleeper = Sleeper()
        self._preparing: asyncio.Task[Race] | None = None
        self._clock_zero = 0.0
        self._finishes_recorded = 0
        for entrant in description.entrants:
            self.join(entrant)
        self._charge_the_host()

    @property
    def settings(self) -> RaceSettings:
        return self.state.description.settings

    @property
    def writing(self) -> bool:
        """Whether it may still store something."""
        return not self.state.over or self.recorder.busy

    def involves(self, user_id: int) -> bool:
        return user_id in (self.state.race.people if self.state.has_started else self.state.lobby.names)

    async def saved(self) -> None:
        """Returns once all that is settled has been stored, or given up on."""
        await self.recorder.wait()

    async def run(self) -> None:
        """Returns when the race is over. Its result may still be on its way to the database."""
        try:
            if not self.state.event.format.has_countdown:
                steps = [self._gather, self._post_course, self._run_clock]
            else:
                await self._post()
                steps = [self._gather, self._count_down, self._reveal, self._run_clock]
            for step in steps:
                if not self.state.over:
                    await step()
        except Exception as error:
            self.crashed(error)
        if not self.state.event.format.has_countdown and self.state.phase is Phase.CALLED_OFF:
            await self.messages.open()  # it ended before its first frame, and the tap still needs an answer

    # What people can do. `answer` then shows it, and stores what it has settled.

    def join(self, entrant: Entrant) -> None:
        """Raises RaceFull."""
        state, (user_id, name, seats, entered_by, reads_text) = self.state, entrant
        taken = [racer.seat for racer in state.race.racers] if state.under_way else state.lobby.seats.values()
        seat = next((seat for seat in seats if seat not in taken), None)
        if not self.involves(user_id):  # coming back to a race does not enter it anew
            state.entered_by[user_id] = entered_by
        if state.under_way:
            racer = state.race.join(user_id, name, seat, state.waits.latecomer_ms)
            if racer.left:
                return
            seat = racer.seat
        state.lobby.join(user_id, name, seat)
        if reads_text:
            state.readers.add(user_id)
        elif reads_text is None:
            self._look_ups.append(self.messages.tasks.spawn(self._look_up_board(user_id)))
        if state.event.expected and state.event.expected.keys() <= state.lobby.names.keys():
            self.start()

    def rename(self, user_id: int, name: str) -> None:
        """Otherwise the next save would store the name that they joined with."""
        state = self.state
        if user_id in state.lobby.names:
            state.lobby.names[user_id] = name
        if state.has_started and (racer := state.race.people.get(user_id)):
            racer.name = name

    def leave(self, user_id: int) -> None:
        self.state.lobby.leave(user_id)  # passes the host's role on
        self._charge_the_host()
        if self.state.under_way:
            self.state.race.leave(self.state.race.people[user_id], self._elapsed_ms())
        elif not self.state.lobby.names:
            self.end(Outcome.STOPPED, Reason.EVERYONE_LEFT)
        elif self._preparing and not self.start_asked and level_of(self.settings.difficulty):
            self._preparing.cancel()
            self._preparing = self.messages.tasks.spawn(self._prepare())

    def send_off(self, user_id: int) -> None:
        """For a racer who has been banned."""
        if self.state.under_way:
            self.state.race.send_off(self.state.race.people[user_id], self._elapsed_ms())
        self.leave(user_id)
        self.show_news()

    def start(self) -> None:
        if not self.start_asked:
            self.start_asked = True
            self._sleeper.wake()

    def set_handicap(self, on: bool) -> None:
        if not self.start_asked:
            self.state.description = replace(
                self.state.description, settings=with_handicap(self.settings, on)
            )

    def move(self, racer: Racer, action: str) -> None:
        self._start_clock(now())  # a move proves that the course is showing, even if Discord has not said so
        state, mode = self.state, MODES[self.settings.mode]
        if racer.user_id in state.shifted:
            state.shifted.remove(racer.user_id)
            action = mode.shifted.get(action, action)
        for _ in range(mode.taps_for(racer.run, action)):
            state.race.play(racer, action, self._elapsed_ms())

    def shift(self, user_id: int) -> None:
        self.state.shifted ^= {user_id}

    def stop(self, user_id: int) -> None:
        state, is_host = self.state, user_id == self.state.lobby.host_id
        reason = Reason.HOST_STOPPED if is_host else Reason.MODERATOR_STOPPED
        if state.waiting:
            self.end(Outcome.STOPPED, reason)
            return
        stopper = state.race.people.get(user_id)
        state.reason = reason
        state.stopped_by = stopper.seat if stopper else None
        state.race.stop(stopper, self._elapsed_ms())

    def answer(self, tap: Reply, message: LiveMessage) -> None:
        """Answers a tap on the message that it came from."""
        state = self.state
        state.latest_tap[tap.user_id] = tap.id
        if state.has_started and (racer := state.race.people.get(tap.user_id)) and racer.run.finished:
            self.finishing_taps[tap.user_id] = tap
        if not self._record_news():
            message.answer(tap)
        elif self.messages.format.is_in_crowd:
            message.answer(tap, wait_for_save=CROWD_SAVE_WAIT_S)
        elif message.edits_are_scarce:
            message.answer(tap, wait_for_save=SLOWED_SAVE_WAIT_S)
        else:
            message.answer(tap, wait_for_save=SAVE_WAIT_S if self.state.over else 0)

    def show_news(self) -> None:
        """After a change that came with no tap on a board."""
        self._record_news()
        self.messages.refresh(urgent=True)

    # What can happen to it.

    def end(self, outcome: Outcome, reason: Reason) -> None:
        state = self.state
        if state.over:
            return
        state.reason = reason
        if state.under_way:
            state.race.end(outcome)
            self._record_news()
        else:
            log.info("Race %d called off before the start: %s", self.id, reason.name.lower())
            self._enter(Phase.CALLED_OFF)
        self.messages.refresh(urgent=True)

    def update_event(self, event: Event) -> None:
        """Its event has read the database again."""
        self.state.description = replace(self.state.description, event=event)

    def unname_rival(self) -> None:
        """For a ghost whose run has left the boards."""
        if self.state.under_way or self.state.phase is Phase.COUNTDOWN:
            self.state.race.rival.name = ""
            self.messages.refresh(urgent=True)

    def expel(self, user_id: int) -> None:
        """For a racer who has deleted their data."""
        self.rename(user_id, "")
        if user_id in self.state.lobby.names and not self.state.over:
            self.leave(user_id)
        self.show_news()

    def lost(self) -> None:
        was_shown = self.state.phase is not Phase.REVEALING
        self.end(Outcome.INTERRUPTED, Reason.BOARD_LOST if was_shown else Reason.NEVER_SHOWN)

    def crashed(self, error: BaseException) -> None:
        log.error("Race %d failed", self.id, exc_info=error)
        self.end(Outcome.INTERRUPTED, Reason.FAULT)

    # The phases, in order.

    async def _post(self) -> None:
        if not await self.messages.open():
            self.end(Outcome.INTERRUPTED, Reason.NEVER_SHOWN)
        elif (
            self.messages.solo and not self.state.event.format.is_private
        ):  # Discord has hidden it, so nobody else can come
            self.update_event(replace(self.state.event, format=self.messages.format, expected={}))
            for user_id in list(self.state.lobby.names)[1:]:
                self.leave(user_id)
            self.messages.refresh(urgent=True)

    async def _gather(self) -> None:
        """Makes the course while the lobby fills."""
        state, wait_s = self.state, self.state.event.format.lobby_s
        self._preparing = self.messages.tasks.spawn(self._prepare())
        if not self.start_asked:
            await self._sleeper.until(now() + wait_s)
        self.start_asked, preparing = True, self._preparing
        preparing.add_done_callback(lambda _: self._sleeper.wake())
        while not (preparing.done() or state.over):
            await self._sleeper.until(now() + wait_s)
        if not state.over:
            state.race = preparing.result()
            state.waits = await self._race_setup.waits(state)
        if self._look_ups and not state.event.format.has_countdown:  # the first frame is the course
            await asyncio.wait(self._look_ups)

    async def _look_up_board(self, user_id: int) -> None:
        if await self._race_setup.reads_text(user_id):
            self.state.readers.add(user_id)
            self.messages.refresh(urgent=True)

    async def _prepare(self) -> Race:
        """The rival follows whoever is the host by now."""
        state, host_id = self.state, self.state.lobby.host_id
        if (
            host_id
            and host_id != state.description.entrants[0].user_id
            and level_of(self.settings.difficulty)
        ):
            with suppress(StorageError):  # the level then stays as it was
                hosted = replace(state.description, entrants=(Entrant(host_id, state.lobby.names[host_id]),))
                level = (await self._race_setup.at_hosts_level(hosted)).settings.difficulty
                settings = replace(self.settings, difficulty=level)
                state.description = replace(state.description, entrants=hosted.entrants, settings=settings)
                self.messages.refresh(urgent=True)
        return await self._race_setup.prepare(state.description)

    async def _count_down(self) -> None:
        state, start = self.state, now()
        state.closes_at = unix_now() + COUNTDOWN_S
        self._enter(Phase.COUNTDOWN)
        for second in range(COUNTDOWN_S):
            if not state.over:
                state.seconds_left, state.slowed = COUNTDOWN_S - second, self.messages.pace.is_slowed(now())
                self.messages.refresh(urgent=second == 0)
                await self._sleeper.until(start + second + 1)

    async def _post_course(self) -> None:
        self._line_up()
        sent_at = now()
        await self._post()
        self._start_clock((sent_at + now()) / 2)

    def _line_up(self) -> None:
        state = self.state
        for user_id, name in state.lobby.names.items():
            wait_ms = state.waits.people.get(user_id, state.waits.latecomer_ms)
            state.race.join(user_id, name, state.lobby.seats[user_id], wait_ms)
        state.race.delay_rival(state.waits.rival_ms)
        state.started_at = unix_now()
        self._enter(Phase.REVEALING)
        self.lined_up.set()
        log.info("Race %d started with %d racing", self.id, len(state.race.racers))

    async def _reveal(self) -> None:
        state = self.state
        self._line_up()
        self.messages.main.refresh(urgent=True, on_shown=self._start_clock)
        self.messages.refresh(urgent=True)
        give_up_at = now() + REVEAL_WITHIN_S
        while state.phase is Phase.REVEALING and now() < give_up_at:
            await self._sleeper.until(give_up_at)
        if state.phase is Phase.REVEALING:
            self.lost()

    async def _run_clock(self) -> None:
        """The agent's loop. Its deadlines are absolute, and it never waits for Discord."""
        state = self.state
        held = sum(map(state.race.must_wait, state.race.people.values()))
        while not state.over:
            await self._sleeper.until(
                self._clock_zero + min([state.race.next_event_ms, *self._ticks_ms()]) / 1000
            )
            if not state.over:
                state.race.advance(self._elapsed_ms())
                self._record_news()
                was_held, held = held, sum(map(state.race.must_wait, state.race.people.values()))
                self.messages.refresh(urgent=state.over or held < was_held)

    def _ticks_ms(self) -> Iterator[int]:
        """When each wait next has a whole number of seconds to go."""
        race = self.state.race
        for person in filter(race.must_wait, race.people.values()):
            yield race.now_ms + 1 + (person.start_ms - race.now_ms - 1) % 1000

    def _enter(self, phase: Phase) -> None:
        self.state.phase = phase
        if phase is not Phase.RUNNING:
            self.state.questions.clear()  # what the tap would cost has changed
        self._sleeper.wake()

    def _start_clock(self, at: float) -> None:
        if self.state.phase is Phase.REVEALING:
            self._clock_zero = at
            self.state.started_at = unix_now() - (now() - at)
            self._enter(Phase.RUNNING)

    def _elapsed_ms(self) -> int:
        return round(1000 * (now() - self._clock_zero)) if self.state.phase is Phase.RUNNING else 0

    def _charge_the_host(self) -> None:
        """A race counts against the limit of whoever can stop it."""
        if self.state.event.format.is_open:
            self.messages.owner_id = self.state.lobby.host_id

    def _show_save(self) -> None:
        for user_id in self.state.receipt.save_result.erased:
            self.rename(user_id, "")
        self.messages.refresh(urgent=True)

    def _record_news(self) -> bool:
        """Starts storing any new finish, or the end. Tells whether there was one."""
        state = self.state
        if not state.under_way:
            return False
        race = state.race
        if not race.outcome and len(race.finishers) == self._finishes_recorded:
            return False
        self._finishes_recorded = len(race.finishers)
        if race.outcome:
            log.info(
                "Race %d ended (%s) after %.1f s; %d of %d finished",
                self.id,
                state.reason.name.lower() if state.reason else race.outcome,
                self._elapsed_ms() / 1000,
                len(race.finishers),
                len(race.racers),
            )
            state.slowed = self.messages.pace.is_slowed(now())
            self._enter(Phase.OVER)
        header = RaceHeader(
            self.id,
            self.guild_id,
            self.settings,
            state.description.seed,
            int(state.started_at),
            event_id=state.event.id,
            in_chat=not state.description.location.is_server,
        )
        record = RaceRecord.of(header, race)
        state.record = replace(record, stopped_by=state.stopped_by, entered_by=state.entered_by)
        self.recorder.save(state.record)
        self._sleeper.wake()  # the deadline may have moved
        return True
