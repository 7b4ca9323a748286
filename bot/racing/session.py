"""The life of one race: its phases, its clock and when it is saved. Its match has the rules of play."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from bot.models.description import RaceDescription
from bot.models.event import Event
from bot.models.lobby import Lobby
from bot.models.player import Player
from bot.models.results import RaceRecord, Receipt, SaveResult
from bot.models.state import Phase, RaceState, Reason
from bot.modes.registry import has_private_boards
from bot.racing.backlog import Backlog
from bot.racing.gathering import Gathering
from bot.racing.messages import EventMessages
from bot.racing.race_setup import RaceSetup
from bot.racing.recorder import Recorder
from bot.racing.second_taps import SecondTaps
from bot.racing.work_ahead import WorkAhead
from bot.tasks import Sleeper, now, unix_now
from bot.transport.live_message import LiveMessage
from bot.transport.loop_lag import WAIT_FOR_TAP_S
from bot.transport.reply import Reply
from game.modes import RaceSettings
from game.race import Outcome

log = logging.getLogger(__name__)

COUNTDOWN_S = 3
REVEAL_WITHIN_S = 70.0
"""Outlasts a limit of so many edits a minute."""
SAVE_WAIT_S = 0.05
"""How long the frame of a finish waits for it to be stored, so as to show it as final."""
SLOWED_SAVE_WAIT_S = 0.3
"""The same where an edit may be far off."""
CROWD_SAVE_WAIT_S = 1.0
"""The same in a crowd, where an edit for each finish would use up those of the public message."""
JUST_AFTER_S = 0.002
"""Enough for the race's own timer to have fired first."""

Scoring = Callable[[RaceState, RaceRecord], Awaitable[SaveResult]]
"""Stores what is settled of a race. It is called at each finish and at the end, and again if it fails."""


class Session:
    """Takes a race from its lobby to its result, and passes people's taps and the time on to its match."""

    def __init__(
        self,
        description: RaceDescription,
        messages: EventMessages,
        scoring: Scoring,
        race_setup: RaceSetup,
        backlog: Backlog,
    ) -> None:
        self.id = description.id
        self.guild_id = description.location.id
        self.messages = messages
        closes_at = unix_now() + description.event.format.lobby_s
        self.state = RaceState(description, Lobby(), Receipt(), closes_at, COUNTDOWN_S)
        self.second_taps = SecondTaps(self.state.lobby, messages)
        self.recorder = Recorder(
            partial(scoring, self.state), self.state.receipt, backlog, messages.tasks, self._show_save
        )
        self.lined_up = asyncio.Event()
        """Set when the countdown is over, and the course is about to be shown."""
        self.handed_over = asyncio.Event()
        """Set once another race has taken its messages, or none will."""
        self._sleeper = Sleeper()
        self._clock_zero = 0.0
        self._finishes_recorded = 0
        self._turn_sent = 1
        self._work_ahead = WorkAhead(race_setup.worker, messages.tasks)
        self.gathering = Gathering(self.state, messages, race_setup, self._sleeper)

    @property
    def settings(self) -> RaceSettings:
        return self.state.description.settings

    @property
    def writing(self) -> bool:
        """Whether it may still store something."""
        return not self.state.over or self.recorder.busy

    async def saved(self) -> None:
        """Wait until all that is settled has been stored, or given up on."""
        await self.recorder.wait()

    async def run(self) -> None:
        """Run the race to its end. Its result may then still be on its way to the database."""
        has_countdown = self.state.event.format.has_countdown
        try:
            if has_countdown:
                await self._post()
                steps = [
                    self.gathering.run,
                    self._count_down,
                    self.gathering.await_match,
                    self._reveal,
                    self._run_clock,
                ]
            else:
                steps = [self.gathering.run, self._post_course, self._run_clock]
            for step in steps:
                if not self.state.over:
                    await step()
        except Exception as error:
            self.crashed(error)
        if not has_countdown and self.state.phase is Phase.CALLED_OFF:
            await self.messages.open()  # it ended before its first frame, and the tap still needs an answer

    # What people can do. `answer` then shows it, and stores what it has settled.

    def move(self, player: Player, action: str) -> None:
        """Play a move of someone who is in the match."""
        self._start_clock(now())  # a move proves that the course is showing, even if Discord has not said so
        self.state.match.play(player, action, self._elapsed_ms())

    def leave(self, player: Player) -> None:
        """Take someone out. A lobby that this leaves empty is called off."""
        self.gathering.leave(player.user_id)
        if self.state.under_way:
            self.state.match.leave(player, self._elapsed_ms())
        elif not self.state.lobby.players:
            self.end(Outcome.STOPPED, Reason.EVERYONE_LEFT)

    def stop(self, stopper: Player) -> None:
        """End the race at the wish of its host or a moderator."""
        state = self.state
        is_host = stopper.user_id == state.lobby.host_id
        reason = Reason.HOST_STOPPED if is_host else Reason.MODERATOR_STOPPED
        state.stopped_by = stopper.seat if state.involves(stopper.user_id) else None
        if state.waiting:
            self.end(Outcome.STOPPED, reason)
            return
        state.reason = reason
        state.match.stop(stopper, self._elapsed_ms())

    def answer(self, tap: Reply, message: LiveMessage) -> None:
        """Answer a tap on the message that it came from, and store whatever it has settled."""
        state = self.state
        player = state.lobby.player(tap.user_id)
        player.latest_tap_id = tap.id
        contestant = state.match.people.get(tap.user_id) if state.has_started else None
        if contestant and contestant.is_home:
            player.finishing_tap = tap
        if self._record_news():
            message.answer(tap, wait_s=self._wait_for_save_s(message))
        elif state.under_way and state.match.turn is not None:
            message.answer(tap, with_frame=True)
            self._send_new_turn()
        else:
            message.answer(tap, wait_s=self._wait_for_move_s(message))

    def _wait_for_save_s(self, message: LiveMessage) -> float:
        if self.messages.format.is_in_crowd:
            return CROWD_SAVE_WAIT_S
        return SLOWED_SAVE_WAIT_S if message.edits_are_scarce else SAVE_WAIT_S

    def _wait_for_move_s(self, message: LiveMessage) -> float:
        """To save a request, a tap waits for a move of the agent's that is about to come, and shows both.

        That move would otherwise wait for the next tap, and then cost an edit.
        """
        if not self.messages.pace.loop_lag.saves_requests or self.state.phase is not Phase.RUNNING:
            return 0
        is_shared_board = message is self.messages.main and not has_private_boards(self.settings.mode)
        move_in_s = max(self._next_event_at() - now(), 0)
        if is_shared_board and move_in_s <= WAIT_FOR_TAP_S and not message.is_stale:
            return move_in_s + JUST_AFTER_S
        return 0

    def show_news(self) -> None:
        """Show and store a change that came with no tap on a board."""
        self._record_news()
        self._send_new_turn()
        self.messages.refresh(urgent=True)

    # What can happen to it.

    def end(self, outcome: Outcome, reason: Reason) -> None:
        """End the race as it stands, or call it off if it has not started."""
        state = self.state
        if state.over:
            return
        state.reason = reason
        if state.under_way:
            state.match.end(outcome)
            self._record_news()
        else:
            log.info("Race %d called off before the start: %s", self.id, reason.name.lower())
            self._enter(Phase.CALLED_OFF)
        self.messages.refresh(urgent=True)

    def update_event(self, event: Event) -> None:
        """Replace the event after its results have changed."""
        self.state.description = replace(self.state.description, event=event)

    def unname_rival(self) -> None:
        """Take the name off a ghost whose run has left the leaderboards."""
        if self.state.under_way or self.state.phase is Phase.COUNTDOWN:
            self.state.match.unname_rival()
            self.messages.refresh(urgent=True)

    def send_off(self, player: Player) -> None:
        """Take out a racer who has been banned."""
        if self.state.under_way:
            self.state.match.send_off(player, self._elapsed_ms())
        self.leave(player)
        self.show_news()

    def expel(self, user_id: int) -> None:
        """Take out a racer who has deleted their data, and their name with them."""
        self.state.rename(user_id, "")
        player = self.state.lobby.players.get(user_id)
        if player and not self.state.over:
            self.leave(player)
        self.show_news()

    def lost(self) -> None:
        """End the race because its main message can no longer be written."""
        was_shown = self.state.phase is not Phase.REVEALING
        self.end(Outcome.INTERRUPTED, Reason.BOARD_LOST if was_shown else Reason.NEVER_SHOWN)

    def crashed(self, error: BaseException) -> None:
        """End the race because of a fault in the bot."""
        log.error("Race %d failed", self.id, exc_info=error)
        self.end(Outcome.INTERRUPTED, Reason.FAULT)

    # The phases, in order.

    async def _post(self) -> None:
        state = self.state
        if not await self.messages.open():
            self.end(Outcome.INTERRUPTED, Reason.NEVER_SHOWN)
        elif self.messages.solo and not state.event.format.is_private:
            # Discord has hidden it, so nobody else can come.
            self.update_event(replace(state.event, format=self.messages.format, expected={}))
            for player in list(state.lobby.players.values())[1:]:
                self.leave(player)
            self.messages.refresh(urgent=True)

    async def _count_down(self) -> None:
        state = self.state
        start = now()
        state.closes_at = unix_now() + COUNTDOWN_S
        self._enter(Phase.COUNTDOWN)
        self.messages.remove_menus()
        for second in range(COUNTDOWN_S):
            if not state.over:
                state.seconds_left = COUNTDOWN_S - second
                state.slowed = self.messages.pace.is_slowed(now())
                self.messages.refresh(urgent=second == 0)
                await self._sleeper.until(start + second + 1)

    async def _post_course(self) -> None:
        self._line_up()
        sent_at = now()
        await self._post()
        self._start_clock((sent_at + now()) / 2)

    def _line_up(self) -> None:
        state = self.state
        state.match.line_up(state.lobby.players.values(), state.waits)
        state.started_at = unix_now()
        self._enter(Phase.REVEALING)
        self.lined_up.set()
        log.info("Race %d started with %d people", self.id, len(state.match.people))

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
        """Advance the match whenever something is due. Its times are absolute, and never wait for Discord."""
        state = self.state
        while not state.over:
            await self._sleeper.until(self._next_event_at())
            if not state.over:
                is_urgent = state.match.advance(self._elapsed_ms())
                if self._record_news():
                    self.messages.main.expect_change(SAVE_WAIT_S)
                self._send_new_turn()
                self.messages.refresh(urgent=is_urgent or state.over)
                self._work_ahead.start(state.match)

    def _send_new_turn(self) -> None:
        """Show a turn that has just begun, and have the match told once people can see it."""
        turn = self.state.match.turn if self.state.under_way else None
        if turn is None or turn == self._turn_sent:
            return
        self._turn_sent = turn
        self.messages.main.refresh(urgent=True, on_shown=partial(self._note_shown, turn))
        self.messages.refresh(urgent=True)
        self._sleeper.wake()

    def _note_shown(self, turn: int, at: float) -> None:
        self.state.match.note_shown(turn, round(1000 * (at - self._clock_zero)))

    def _enter(self, phase: Phase) -> None:
        self.state.phase = phase
        if phase is not Phase.RUNNING:
            for player in self.state.lobby.everyone:
                player.question = None  # what the tap would cost has changed
        self._sleeper.wake()

    def _start_clock(self, at: float) -> None:
        if self.state.phase is Phase.REVEALING:
            self._clock_zero = at
            self.state.started_at = unix_now() - (now() - at)
            self._enter(Phase.RUNNING)

    def _next_event_at(self) -> float:
        return self._clock_zero + self.state.match.next_event_ms / 1000

    def _elapsed_ms(self) -> int:
        return round(1000 * (now() - self._clock_zero)) if self.state.phase is Phase.RUNNING else 0

    # Saving.

    def _record_news(self) -> bool:
        """Start storing any new finish, or the end. Tell whether there was one."""
        state = self.state
        if not state.under_way:
            return False
        match = state.match
        if not match.outcome and match.finishes == self._finishes_recorded:
            return False
        self._finishes_recorded = match.finishes
        state.record = state.as_record()
        if match.outcome:
            self._log_end(state.record)
            state.slowed = self.messages.pace.is_slowed(now())
            self._enter(Phase.OVER)
        self.recorder.save(state.record, self.messages.writable_for_s)
        self._sleeper.wake()  # the deadline may have moved
        return True

    def _log_end(self, record: RaceRecord) -> None:
        reason = self.state.reason
        log.info(
            "Race %d ended (%s) after %.1f s; %d of %d finished",
            self.id,
            reason.name.lower() if reason else record.outcome,
            self._elapsed_ms() / 1000,
            self.state.match.finishes,
            len(record.everyone),
        )

    def _show_save(self) -> None:
        for user_id in self.state.receipt.save_result.erased:
            self.state.rename(user_id, "")
        self.messages.refresh(urgent=True)
