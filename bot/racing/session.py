"""The life of one race in Discord, from its first reply to its last frame."""

import logging
import secrets
from abc import ABC, abstractmethod

from bot.models.results import Aftermath, RaceHeader, RaceRecord
from bot.racing.recorder import Recorder
from bot.racing.venue import Venue
from bot.storage.races import save_race
from bot.tasks import Sleeper, Tasks, now, unix_now
from bot.transport.live_message import LiveMessage
from bot.transport.reply import ANSWER_WITHIN_S, Reply
from bot.views.buttons import RaceButtons
from bot.views.frame import Frame
from bot.views.names import Namer
from game.modes import RaceSettings
from game.race import Outcome, Race, Racer

log = logging.getLogger(__name__)

COUNTDOWN_S = 3
REVEAL_WITHIN_S = 70.0
"""Outlasts a limit of so many edits a minute."""
SETTLE_WITHIN_S = 120.0
SAVE_WAIT_S = 0.05
"""How long a finishing tap waits for its result to be stored, so as to carry it as final."""
SLOWED_SAVE_WAIT_S = 0.3
"""The same where an edit may be far off."""


class Session(ABC):
    def __init__(self, opener: Reply, settings: RaceSettings, venue: Venue) -> None:
        self.id, self.guild_id, self.channel_id = opener.id, opener.guild_id, opener.channel_id
        self.opener, self.settings, self.database, self.pace = opener, settings, venue.database, venue.pace
        self.buttons = RaceButtons(self.id, settings)
        self.seed = secrets.randbits(63)
        self.tasks = Tasks(on_error=self.crashed)
        self.recorder = Recorder(self.store, self.tasks, on_change=lambda: self.refresh(urgent=True))
        self.sleeper = Sleeper()
        self.race: Race | None = None
        """Set once its course is being shown."""
        self.started_at = 0.0
        """Unix seconds."""
        self.over = False
        self.reason = ""
        """Why it ended early, for the players."""
        self.seconds_left = COUNTDOWN_S
        self._clock_zero: float | None = None
        self._finishes_recorded = 0
        self.cut_off = False
        """Whether taps may have been lost on their way from Discord."""

    @property
    @abstractmethod
    def board(self) -> LiveMessage: ...

    @abstractmethod
    async def prepare(self) -> Race | None:
        """Posts the board and does all that comes before the start. None if there will be no race."""

    @abstractmethod
    def draw(self, name: Namer) -> Frame: ...

    @abstractmethod
    async def tap(self, tap: Reply, action: str) -> None: ...

    @abstractmethod
    def involves(self, user_id: int) -> bool: ...

    @property
    def writing(self) -> bool:
        """Whether it may still store something."""
        return not self.over or self.recorder.busy

    @property
    def clock_started(self) -> bool:
        return self._clock_zero is not None

    async def store(self, record: RaceRecord) -> Aftermath:
        return await save_race(self.database, record)

    def refresh(self, *, urgent: bool = False) -> None:
        self.board.refresh(urgent=urgent)

    async def settle(self, within: float) -> None:
        await self.board.settle(within)

    async def run(self) -> None:
        try:
            try:
                if (race := await self.prepare()) and not self.over:
                    await self._run_clock(race)
            except Exception as error:
                self.crashed(error)
            self.over = True
            await self.recorder.wait()
            await self.settle(SETTLE_WITHIN_S)
            await self.tasks.wait(ANSWER_WITHIN_S)
        finally:
            self.over = True
            await self.tasks.close()

    async def count_down(self) -> None:
        start = now()
        while self.seconds_left and not self.over:
            self.refresh(urgent=self.seconds_left == COUNTDOWN_S)
            await self.sleeper.until(start + COUNTDOWN_S - self.seconds_left + 1)
            self.seconds_left -= 1
        self.seconds_left = 1  # on screen until the course replaces it

    def end(self, outcome: Outcome, reason: str) -> None:
        if self.over:
            return
        self.reason = reason
        if self.race:
            self.race.end(outcome)
            self._take_stock(self.race)
        else:
            log.info("Race %d called off before the start. %s", self.id, reason)
            self.over = True
        self.sleeper.wake()
        self.refresh(urgent=True)

    def lost(self) -> None:
        self.end(Outcome.INTERRUPTED, "The board could no longer be reached.")

    def crashed(self, error: BaseException) -> None:
        log.error("Race %d failed", self.id, exc_info=error)
        self.end(Outcome.INTERRUPTED, "Something went wrong in this race. Sorry!")

    def play(self, race: Race, racer: Racer, action: str, tap: Reply, board: LiveMessage) -> None:
        """Applies a move, and answers the tap on the board that it came from."""
        self._start_clock(now())  # a move proves that the course is showing, even if Discord has not said so
        race.play(racer, action, self.elapsed_ms())
        self.answer(race, tap, board)

    def answer(self, race: Race, tap: Reply, board: LiveMessage) -> None:
        if not self._take_stock(race):
            board.answer(tap)
        elif board.edits_are_scarce:
            board.answer(tap, wait_for_save=SLOWED_SAVE_WAIT_S)
        else:
            board.answer(tap, wait_for_save=SAVE_WAIT_S if self.over else 0)

    def elapsed_ms(self) -> int:
        return 0 if self._clock_zero is None else round(1000 * (now() - self._clock_zero))

    async def _run_clock(self, race: Race) -> None:
        """The agent's loop. Its deadlines are absolute, and it never waits for Discord."""
        self.race, self.started_at = race, unix_now()
        log.info("Race %d started with %d racing", self.id, len(race.racers))
        self.board.refresh(urgent=True, on_shown=self._start_clock)
        self.refresh(urgent=True)
        give_up_at = now() + REVEAL_WITHIN_S
        while self._clock_zero is None and not self.over and now() < give_up_at:
            await self.sleeper.until(give_up_at)
        if self._clock_zero is None:
            self.lost()
            return
        while not self.over:
            await self.sleeper.until(self._clock_zero + race.next_event_ms / 1000)
            race.advance(self.elapsed_ms())
            if not self.over:
                self._take_stock(race)
                self.refresh(urgent=self.over)

    def _start_clock(self, at: float) -> None:
        if self._clock_zero is None:
            self._clock_zero = at
            self.started_at = unix_now() - (now() - at)
            self.sleeper.wake()

    def _take_stock(self, race: Race) -> bool:
        """Starts storing any new finish, or the end. Tells whether there was one."""
        if self.over or (not race.outcome and len(race.finishers) == self._finishes_recorded):
            return False
        self._finishes_recorded = len(race.finishers)
        if race.outcome:
            self.over = True
            log.info(
                "Race %d ended (%s) after %.1f s; %d of %d finished%s",
                *(self.id, race.outcome, self.elapsed_ms() / 1000, len(race.finishers), len(race.racers)),
                self.reason and f". {self.reason}",
            )
        header = RaceHeader(self.id, self.guild_id, self.settings, self.seed, int(self.started_at))
        self.recorder.save(RaceRecord.of(header, race))
        self.sleeper.wake()  # the deadline may have moved
        return True
