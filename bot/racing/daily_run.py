"""One person's run on the daily maze: their counted attempt, or practice against a ghost."""

from contextlib import suppress

from bot.models.daily import DailyResult
from bot.models.results import Aftermath, RaceRecord
from bot.racing.private_board import PrivateBoard
from bot.racing.session import Session
from bot.racing.venue import Venue
from bot.storage.daily import Claim, best_run, claim_attempt, close_attempt, daily_maze, give_attempt_back
from bot.storage.database import StorageError
from bot.tasks import unix_now
from bot.transport.live_message import LiveMessage
from bot.transport.reply import Reply
from bot.views import daily as views
from bot.views.buttons import Command
from bot.views.frame import Frame
from bot.views.names import Namer
from game.daily import DAILY, daily_race, day_of, fewest_taps
from game.race import Outcome, Race

RUNNING_ELSEWHERE = "Your daily maze is under way in another server. Finish it there."
CUT_OFF = "The bot lost touch with Discord during your run."


class DailyRun(Session):
    def __init__(self, opener: Reply, venue: Venue) -> None:
        super().__init__(opener, DAILY, venue)
        self._opened_at = int(unix_now())
        self._day = day_of(self._opened_at)  # a run that crosses midnight belongs to the day it began
        self.private_board = PrivateBoard(self.draw, self.pace, self.tasks, on_gone=self.lost)
        self._counts = False
        self._upcoming: Race | None = None
        self._result: DailyResult | None = None

    @property
    def board(self) -> LiveMessage:
        return self.private_board.message

    def involves(self, user_id: int) -> bool:
        return user_id == self.opener.user_id

    async def prepare(self) -> Race | None:
        if not await self.private_board.open(self.opener):
            return None
        try:
            self._upcoming = await self._set_up()
        except StorageError:
            self.end(Outcome.INTERRUPTED, "The database is not answering. Try again in a moment.")
        await self.count_down()
        if self.over:
            with suppress(StorageError):  # the claim then lapses by itself
                await give_attempt_back(self.database, self.opener.user_id, self.id)
        return self._upcoming

    async def _set_up(self) -> Race | None:
        maze = await daily_maze(self.database, self._day)
        claim = await claim_attempt(
            self.database, self.guild_id, self.opener.user_id, self.id, self._opened_at
        )
        if claim is Claim.RUNNING_ELSEWHERE:
            self.end(Outcome.STOPPED, RUNNING_ELSEWHERE)
            return None
        self._counts = claim is Claim.COUNTS
        ghost = None if self._counts else await best_run(self.database, self.guild_id, self._day)
        race = daily_race(*maze, ghost.name, ghost.inputs) if ghost else daily_race(*maze)
        race.join(self.opener.user_id, self.opener.user_name)
        return race

    async def store(self, record: RaceRecord) -> Aftermath:
        if self._counts and self._was_interrupted:
            await give_attempt_back(self.database, self.opener.user_id, self.id)
        elif self.race and self._counts:
            self._result = await close_attempt(self.database, record, self._day, fewest_taps(self.race))
            self._counts = self._result is not None
        return Aftermath()

    @property
    def _was_interrupted(self) -> bool:
        outcome = self.race.outcome if self.race else Outcome.INTERRUPTED
        return outcome is Outcome.INTERRUPTED or (outcome is Outcome.TIME_UP and self.cut_off)

    def lost(self) -> None:
        """Losing the board after seeing the maze is no way to get the attempt back."""
        self.end(Outcome.STOPPED if self.clock_started else Outcome.INTERRUPTED, "The board was lost.")

    async def tap(self, tap: Reply, action: str) -> None:
        if self.private_board.turns_away(tap):
            return
        if not self.race and action == Command.LEAVE:
            self.end(Outcome.INTERRUPTED, "Called off before the maze showed.")
        if not self.race or self.over:
            self.board.answer(tap)
        elif action == Command.LEAVE:
            self.race.leave(self.race.people[tap.user_id], self.elapsed_ms())
            self.answer(self.race, tap, self.board)
        else:
            self.play(self.race, self.race.people[tap.user_id], action, tap, self.board)

    def draw(self, name: Namer) -> Frame:
        if self._result:
            return views.result_frame(self._result, self.guild_id)
        if self.over and self._was_interrupted:
            reason = self.reason or (CUT_OFF if self.cut_off else "")
            return views.interrupted_frame(self._day, reason, self._counts)
        if not self.race:
            return views.countdown_frame(
                self.buttons, self._day, self._upcoming, self._counts, self.seconds_left
            )
        if not self.over:
            return views.running_frame(
                self.buttons, self._day, self.race, self._counts, self.started_at, name
            )
        if self._counts:
            return views.unsaved_frame(self._day, self.recorder.receipt.state)
        return views.practice_result_frame(self._day, self.race)
