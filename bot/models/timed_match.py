"""The match of mazes, ice and caves: everyone has a run of their own, and the first home wins."""

from collections.abc import Iterable, Mapping

from bot.models.match import Match
from bot.models.player import Player
from bot.models.results import RaceHeader, RaceRecord
from game.handicap import Waits
from game.modes import Mode
from game.race import Outcome, Race, Racer


class TimedMatch(Match):
    """Plays people's taps on a `Race`, each as soon as it comes."""

    def __init__(self, race: Race, mode: Mode) -> None:
        self.race = race
        self._mode = mode
        self._latecomers_wait_ms = 0
        self._were_waiting = 0

    @property
    def people(self) -> Mapping[int, Racer]:
        return self.race.people

    @property
    def outcome(self) -> Outcome | None:
        return self.race.outcome

    @property
    def finishes(self) -> int:
        return len(self.race.finishers)

    @property
    def turn(self) -> None:
        return None

    @property
    def deadline_ms(self) -> int:
        return self.race.deadline_ms

    @property
    def next_event_ms(self) -> int:
        """The rival's next move, the deadline, or the next whole second of someone's handicap."""
        now_ms = self.race.now_ms
        ticks_ms = [now_ms + 1 + (racer.start_ms - now_ms - 1) % 1000 for racer in self._waiting()]
        return min([self.race.next_event_ms, *ticks_ms])

    def line_up(self, players: Iterable[Player], waits: Waits) -> None:
        for player in players:
            wait_ms = waits.people.get(player.user_id, waits.latecomer_ms)
            self._join(player, player.seat, wait_ms)
        self.race.delay_rival(waits.rival_ms)
        self._latecomers_wait_ms = waits.latecomer_ms
        self._were_waiting = len(self._waiting())

    def join_late(self, player: Player, wanted_seat: int | None) -> int | None:
        racer = self._join(player, wanted_seat, self._latecomers_wait_ms)
        return None if racer.left else racer.seat

    def is_costly(self, player: Player, action: str) -> bool:
        racer = self.race.people.get(player.user_id)
        return racer is not None and self._mode.taps_for(racer.run, action) > 1

    def play(self, player: Player, action: str, now_ms: int) -> None:
        racer = self.race.people[player.user_id]
        if player.is_shifted:
            player.is_shifted = False
            action = self._mode.shifted.get(action, action)
        for _ in range(self._mode.taps_for(racer.run, action)):
            self.race.play(racer, action, now_ms)

    def note_shown(self, turn: int, now_ms: int) -> None:
        """Do nothing, as there are no turns."""

    def advance(self, now_ms: int) -> bool:
        """Play the rival's moves. Only the end of someone's handicap is urgent."""
        self.race.advance(now_ms)
        waiting = len(self._waiting())
        someone_may_go = waiting < self._were_waiting
        self._were_waiting = waiting
        return someone_may_go

    def next_job(self) -> None:
        """Give none, as the rival's whole game is known before the start."""

    def leave(self, player: Player, now_ms: int) -> None:
        self.race.leave(self.race.people[player.user_id], now_ms)

    def send_off(self, player: Player, now_ms: int) -> None:
        self.race.send_off(self.race.people[player.user_id], now_ms)

    def stop(self, stopper: Player, now_ms: int) -> None:
        self.race.stop(self.race.people.get(stopper.user_id), now_ms)

    def end(self, outcome: Outcome) -> None:
        self.race.end(outcome)

    def unname_rival(self) -> None:
        self.race.rival.name = ""

    def record(self, header: RaceHeader) -> RaceRecord:
        return RaceRecord.of(header, self.race)

    def _join(self, player: Player, seat: int | None, wait_ms: int) -> Racer:
        racer = self.race.join(player.user_id, player.name, seat, wait_ms)
        if player.reads_text:  # listening takes longer than looking, and the agent does not mind waiting
            self.race.rival_hurries = False
        return racer

    def _waiting(self) -> list[Racer]:
        return [racer for racer in self.race.people.values() if self.race.must_wait(racer)]
