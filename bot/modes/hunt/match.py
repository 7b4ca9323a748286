"""A hunt as a session plays it: people's taps, the time for each turn, and what is stored."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import partial

from bot.errors import Refusal
from bot.models.match import Job, Match
from bot.models.player import Player
from bot.models.results import RaceHeader, RaceRecord, RacerRecord
from bot.modes.hunt.words import too_late_to_join
from game.course import Input
from game.grid import Direction
from game.handicap import Waits
from game.hunt.agent import HuntAgent
from game.hunt.clock import FIRST_TURN_MS, LISTENING_TURN_MS, SECOND_TRY_MS, SETTLES_IN_MS, TURN_MS, TurnClock
from game.hunt.generator import generate_board
from game.hunt.match import Hunt, Pick
from game.hunt.thinking import decide_after
from game.race import AGENT_NAME, AGENT_SEAT, Outcome

NO_TURN = 0
"""In the id of an arrow that is shown before the start."""


class RefusedPick(Enum):
    """Why someone's latest tap was not taken."""

    WALL = auto()
    NEW_TURN = auto()
    """It was meant for the turn before."""


@dataclass(eq=False, slots=True)
class Hunter:
    """A person in a hunt, or the agent."""

    seat: int
    name: str
    player: Player | None = None
    inputs: list[Input] = field(default_factory=list)
    """The moves that were played."""
    has_moved: bool = False
    """Whether they have tapped an arrow, even in vain."""
    left: bool = False
    sent_off: bool = False
    refused: RefusedPick | None = None
    deaf_until_ms: int = 0
    """Until then their taps were meant for a board that has since been replaced."""
    is_home: bool = False
    """Never, as a hunt has no finish line."""

    @property
    def racing(self) -> bool:
        return not self.left


def pick_action(turn: int, way: Direction) -> str:
    """Name an arrow's action. It holds the turn, so a tap on an old board cannot play in a new one."""
    return f"{turn}:{way}"


class HuntMatch(Match):
    """Takes picks, and plays a turn as soon as all have picked or its time is up."""

    hunt: Hunt
    """From the line-up on, as the board depends on who plays."""
    clock: TurnClock

    def __init__(self, difficulty: str, seed: int) -> None:
        self._difficulty = difficulty
        self._seed = seed
        self._people: dict[int, Hunter] = {}
        self._agent = Hunter(AGENT_SEAT, AGENT_NAME)
        self._outcome: Outcome | None = None
        self._has_begun = False
        self._agent_looks_ahead = False
        self._log_handed_out: str | None = None

    @property
    def people(self) -> dict[int, Hunter]:
        return self._people

    @property
    def hunters(self) -> list[Hunter]:
        """The people in order of arrival, and then the agent."""
        return [*self._people.values(), self._agent]

    @property
    def outcome(self) -> Outcome | None:
        return self._outcome

    @property
    def finishes(self) -> int:
        return len(self._places())

    @property
    def turn(self) -> int:
        return self.hunt.turn_number

    @property
    def deadline_ms(self) -> int:
        return self.clock.ends_ms + (self.hunt.position.turns_left - 1) * self._turn_ms()

    @property
    def next_event_ms(self) -> int:
        """The start is an event too: the board can then say when the first turn ends."""
        return self.clock.next_event_ms if self._has_begun else 0

    def line_up(self, players: Iterable[Player], waits: Waits) -> None:
        self._people = {player.user_id: Hunter(player.seat, player.name, player) for player in players}
        board = generate_board(self._seed, [hunter.seat for hunter in self.hunters])
        agent = HuntAgent(board, self._difficulty, self._seed)
        self._agent_looks_ahead = agent.looks_ahead
        self.hunt = Hunt(board, agent)
        self.clock = TurnClock(max(FIRST_TURN_MS, self._turn_ms()), 0, waits=False)

    def join_late(self, player: Player, wanted_seat: int | None) -> int | None:
        if player.user_id in self._people:
            return None
        raise Refusal(too_late_to_join())

    def is_costly(self, player: Player, action: str) -> bool:
        return False

    def play(self, player: Player, action: str, now_ms: int) -> None:
        """Take a pick. One that is refused leaves its player the time for another."""
        self._run_clock(now_ms)
        hunter = self._people[player.user_id]
        if self._outcome or hunter.left:
            return
        hunter.has_moved = True
        turn, _, way = action.partition(":")
        is_too_soon = now_ms < hunter.deaf_until_ms
        meant_for = NO_TURN if is_too_soon else int(turn)
        match self.hunt.pick(hunter.seat, Direction(way), meant_for):
            case Pick.TAKEN:
                hunter.refused = None
                self.clock.start()
                self._play_turn_if_ready(now_ms)
            case Pick.WALL:
                hunter.refused = RefusedPick.WALL
                self.clock.leave_at_least(SECOND_TRY_MS, now_ms)
            case Pick.WRONG_TURN if hunter.seat not in self.hunt.picked:
                hunter.refused = RefusedPick.NEW_TURN
                self.clock.leave_at_least(self._turn_ms(), now_ms)
                if not is_too_soon:  # this tap's answer may be their first sight of the turn
                    hunter.deaf_until_ms = now_ms + SETTLES_IN_MS

    def note_shown(self, turn: int, now_ms: int) -> None:
        if turn == self.turn:
            self.clock.start()
            self._ignore_taps_after(now_ms)

    def advance(self, now_ms: int) -> bool:
        turn = self.turn
        self._run_clock(now_ms)
        self._has_begun = True
        return self.turn != turn

    def next_job(self) -> Job | None:
        """Have Hard think in a worker. If the turn ends first it thinks here, and decides the same."""
        log = self.hunt.log
        if self._outcome or not self._agent_looks_ahead or log == self._log_handed_out:
            return None
        self._log_handed_out = log
        arguments = (str(self.hunt.position.board), self._difficulty, self._seed, log)
        return Job(decide_after, arguments, partial(self.hunt.take_decision, log))

    def leave(self, player: Player, now_ms: int) -> None:
        hunter = self._people[player.user_id]
        if self._outcome or hunter.left:
            return
        hunter.left = True
        hunter.refused = None
        self.hunt.leave(hunter.seat)
        if self.hunt.over:
            self.end(Outcome.COMPLETE)
        else:
            self._play_turn_if_ready(now_ms)

    def send_off(self, player: Player, now_ms: int) -> None:
        """Take out a banned player. Nobody is beaten before the last turn, so it is no defeat."""
        hunter = self._people[player.user_id]
        if not (self._outcome or hunter.left):
            hunter.sent_off = True
            self.leave(player, now_ms)

    def stop(self, stopper: Player, now_ms: int) -> None:
        """End it with no places. A player who stops it gives up, so that it spares no defeat."""
        if not self._outcome and stopper.user_id in self._people:
            self._people[stopper.user_id].left = True
        self.end(Outcome.STOPPED)

    def end(self, outcome: Outcome) -> None:
        self._outcome = self._outcome or outcome

    def unname_rival(self) -> None:
        """Do nothing, as no recording plays in a hunt."""

    def record(self, header: RaceHeader) -> RaceRecord:
        position = self.hunt.position

        def standing(hunter: Hunter) -> tuple[bool, int, int]:
            return hunter.left, -position.scores[hunter.seat], position.places.get(hunter.seat, 0)

        racers = tuple(self._record_of(hunter) for hunter in sorted(self.hunters, key=standing))
        return RaceRecord(header, str(position.board), self._outcome, racers, log=self.hunt.log)

    def _record_of(self, hunter: Hunter) -> RacerRecord:
        places = self._places()
        place = places.get(hunter.seat)
        return RacerRecord(
            hunter.seat,
            hunter.player.user_id if hunter.player else None,
            hunter.name,
            place,
            time_ms=None,
            steps=len(hunter.inputs),
            beat_agent=place is not None and place < places[AGENT_SEAT],
            left=hunter.left,
            inputs=tuple(hunter.inputs),
            sent_off=hunter.sent_off,
            score=self.hunt.position.scores[hunter.seat],
        )

    def _places(self) -> dict[int, int]:
        """Give the places by seat. A hunt that was cut short has none."""
        return dict(self.hunt.position.places) if self._outcome is Outcome.COMPLETE else {}

    def _present(self) -> list[Player]:
        """List the people who are waited for."""
        away = self.hunt.away
        return [one.player for one in self.hunters if one.player and one.racing and one.seat not in away]

    def _turn_ms(self) -> int:
        return LISTENING_TURN_MS if any(player.reads_text for player in self._present()) else TURN_MS

    def _run_clock(self, now_ms: int) -> None:
        self.clock.advance(now_ms)
        if not self._outcome and now_ms >= self.clock.ends_ms:
            self._play_turn(now_ms)

    def _play_turn_if_ready(self, now_ms: int) -> None:
        if self.hunt.ready:
            self._play_turn(now_ms)

    def _play_turn(self, now_ms: int) -> None:
        moves = self.hunt.end_turn().moves
        for hunter in self.hunters:
            hunter.refused = None
            if hunter.seat in moves:
                hunter.inputs.append(Input(now_ms, moves[hunter.seat].value))
        if self.hunt.over:
            self.end(Outcome.COMPLETE)
        self._ignore_taps_after(now_ms)
        # With everyone away nobody is looking, and the hunt must not hold the channel for long.
        self.clock = TurnClock(self._turn_ms(), now_ms, waits=bool(self._present()))

    def _ignore_taps_after(self, new_board_ms: int) -> None:
        for hunter in self._people.values():
            hunter.deaf_until_ms = max(hunter.deaf_until_ms, new_board_ms + SETTLES_IN_MS)
