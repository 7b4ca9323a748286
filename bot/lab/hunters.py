"""Those who hunt against our agent, as they play inside their processes."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from random import Random

from bot.lab.contestants import OurCode, Timed, UsersCode
from bot.lab.hunt_game import HuntGame
from bot.lab.trial import checked_action
from game.course import WAIT
from game.grid import Direction
from game.hunt.agent import HuntAgent
from game.hunt.board import Board
from game.hunt.match import Hunt
from game.hunt.players import THINKER
from game.hunt.position import Position
from game.level import Level
from game.race import AGENT_SEAT

PLAYERS_SEAT = 1


@dataclass(frozen=True, slots=True)
class HuntResult:
    log: str
    scores: dict[int, int]
    leaders: list[int]
    decision_seconds: dict[int, list[float]]
    """By seat, as are the scores."""


class SimulatedHunter(OurCode):
    """Takes the player's seat when there is no `--player`."""

    name = "simulated player"

    def play(self, level: Level, timed: Timed) -> HuntResult:
        rng = Random(f"player {level.seed}")

        def choose(position: Position) -> tuple[str, float]:
            started = time.perf_counter()
            return THINKER.pick(position, PLAYERS_SEAT, rng), time.perf_counter() - started

        with timed(self._timeout_s, ""):
            return _play_hunt(level, self._difficulty, choose)


class UsersHunter(UsersCode):
    def __init__(self, path: Path, name: str, timeout_s: float, difficulty: str) -> None:
        super().__init__(path, name, timeout_s)
        self._difficulty = difficulty

    def play(self, level: Level, timed: Timed) -> HuntResult:
        act = self._new_act(level.seed, timed)

        def choose(position: Position) -> tuple[str, float]:
            view = HuntGame(position, PLAYERS_SEAT)
            with timed(self._timeout_s, f"turn {view.turn + 1}"):
                started = time.perf_counter()
                answer = act(view)
                seconds = time.perf_counter() - started
            return checked_action(answer, HuntGame.actions), seconds

        return _play_hunt(level, self._difficulty, choose)


def _play_hunt(level: Level, difficulty: str, choose: Callable[[Position], tuple[str, float]]) -> HuntResult:
    """Play our agent against `choose`, which returns an action and the seconds that it took."""
    board = Board.parse(level.layout)
    hunt = Hunt(board, HuntAgent(board, difficulty, level.seed))
    seconds: dict[int, list[float]] = {AGENT_SEAT: [], PLAYERS_SEAT: []}
    while not hunt.over:
        action, taken = choose(hunt.position)
        seconds[PLAYERS_SEAT].append(taken)
        if action != WAIT:
            hunt.pick(PLAYERS_SEAT, Direction(action), hunt.turn_number)
        started = time.perf_counter()
        hunt.let_agent_think()
        seconds[AGENT_SEAT].append(time.perf_counter() - started)
        hunt.end_turn()
    return HuntResult(hunt.log, dict(hunt.position.scores), hunt.position.leaders(), seconds)
