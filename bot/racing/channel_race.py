"""A race that a channel plays together: its lobby, and who may press what."""

from bot.errors import Refusal
from bot.racing.session import Session
from bot.racing.venue import Venue
from bot.tasks import now, unix_now
from bot.transport.live_message import LiveMessage
from bot.transport.reply import Reply
from bot.views.board import board_frame
from bot.views.buttons import Command
from bot.views.frame import Frame
from bot.views.lobby import called_off_frame, countdown_frame, lobby_frame
from bot.views.names import Namer
from bot.views.result import result_frame
from game.lobby import Lobby
from game.modes import MODES, RaceSettings, prepare_race
from game.race import MAX_PEOPLE, Outcome, Race, RaceFull, Racer

LOBBY_S = 20


class ChannelRace(Session):
    def __init__(self, opener: Reply, settings: RaceSettings, venue: Venue) -> None:
        super().__init__(opener, settings, venue)
        self._worker = venue.worker
        self._board = LiveMessage(self.draw, self.pace, self.tasks, on_gone=self.lost)
        self.lobby = Lobby(opener.user_id, opener.user_name)
        self._lobby_closes_at = unix_now() + LOBBY_S
        self._start_pressed = False
        self._upcoming: Race | None = None  # set during the countdown

    @property
    def board(self) -> LiveMessage:
        return self._board

    async def prepare(self) -> Race | None:
        if not await self.board.open(self.opener):
            return None
        closes_at = now() + LOBBY_S
        if MODES[self.settings.mode].slow_to_prepare:
            race = await self._worker.run(prepare_race, self.settings, self.seed)
        else:
            race = prepare_race(self.settings, self.seed)
        if not (self._start_pressed or self.over):
            await self.sleeper.until(closes_at)
        self._upcoming = race
        await self.count_down()
        for user_id, name in self.lobby.names.items():
            race.join(user_id, name)
        return race

    def involves(self, user_id: int) -> bool:
        return user_id in (self.race.people if self.race else self.lobby.names)

    def draw(self, name: Namer) -> Frame:
        receipt = self.recorder.receipt
        if self.race and self.over:
            return result_frame(self.buttons, self.race, receipt, self.reason, name)
        if self.race:
            return board_frame(self.buttons, self.race, self.started_at, receipt, name)
        if self.over:
            return called_off_frame(self.buttons, self.reason or "This race could not start.")
        if self._upcoming:
            slowed = self.pace.is_slowed(now())
            return countdown_frame(self.buttons, self.lobby, self._upcoming, self.seconds_left, slowed, name)
        return lobby_frame(self.buttons, self.lobby, self._lobby_closes_at, name)

    async def tap(self, tap: Reply, action: str) -> None:
        try:
            self.obey(tap, action)
        except RaceFull:
            raise Refusal(
                f"This race is full: all {MAX_PEOPLE} seats are taken. Catch the rematch!"
            ) from None

    def obey(self, tap: Reply, action: str) -> None:
        if self.over:
            self.board.answer(tap)
        elif action == Command.STOP:
            self._stop(tap)
        elif self.race:
            self._tap_in_race(self.race, tap, action)
        else:
            self._tap_in_lobby(tap, action)

    def _tap_in_lobby(self, tap: Reply, action: str) -> None:
        if action == Command.LEAVE:
            if tap.user_id not in self.lobby.names:
                raise Refusal("You are not in this race.")
            self.lobby.leave(tap.user_id)
            if not self.lobby.names:
                self.end(Outcome.STOPPED, "Everyone left.")
        elif action != Command.START:
            self.lobby.join(tap.user_id, tap.user_name)
        elif not (self._start_pressed or self._upcoming):
            if tap.user_id != self.lobby.host_id:
                raise Refusal("Only the host can start early. The race starts by itself in a moment.")
            self._start_pressed = True
            self.sleeper.wake()
        self.board.answer(tap)

    def _tap_in_race(self, race: Race, tap: Reply, action: str) -> None:
        if action == Command.START:
            self.board.answer(tap)
        elif action == Command.JOIN:
            self.seat(race, tap)
            self.board.answer(tap)
        elif action == Command.LEAVE:
            if tap.user_id not in race.people:
                raise Refusal("You are not in this race.")
            self.lobby.leave(tap.user_id)  # passes the host's role on
            race.leave(race.people[tap.user_id], self.elapsed_ms())
            self.answer(race, tap, self.board)
        else:
            self.play(race, self.seat(race, tap), action, tap, self.board)

    def seat(self, race: Race, tap: Reply) -> Racer:
        racer = race.join(tap.user_id, tap.user_name)
        if racer.left:
            raise Refusal("You left this race. Catch the rematch!")
        self.lobby.join(tap.user_id, tap.user_name)
        return racer

    def _stop(self, tap: Reply) -> None:
        is_host = tap.user_id == self.lobby.host_id
        if not (is_host or tap.permissions.manage_messages):
            raise Refusal("Only the host, or a moderator with Manage Messages, can stop a race.")
        reason = f"Stopped by {'the host' if is_host else 'a moderator'}."
        if self.race:  # ended as a finish would end it, so that the tap can carry the stored result
            self.reason = reason
            racing = [person for person in self.race.people.values() if person.racing]
            if is_host and len(racing) > 1 and (host := self.race.people.get(tap.user_id)):
                self.race.leave(host, self.elapsed_ms())  # or Stop would spare a host every defeat
            self.race.end(Outcome.STOPPED)
            self.answer(self.race, tap, self.board)
        else:
            self.end(Outcome.STOPPED, reason)
            self.board.answer(tap)
