"""A rink as a race course."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

from game.course import Controls, RivalMove
from game.grid import Cell
from game.ice.layout import START, TREASURE, Rink
from game.ladder import scaled_delay_ms
from game.maze.agent import CompetitiveAgent
from game.maze.course import MAZE_FILES, MazeRun, play_out

THINKING_MS = {"easy": 34_000, "medium": 22_000, "hard": 12_000}
SLIDE_DELAY_MS = {"easy": 1100, "medium": 800, "hard": 500}
"""The agent thinks first and then slides briskly, as a person does.

Both are tuned against simulated players by `benchmarks/ice_pace.py`.
"""
ICE_FILES = replace(
    MAZE_FILES,
    alphabet=MAZE_FILES.alphabet + START + TREASURE,
    ghost_start_ms=THINKING_MS["hard"],
    ghost_move_ms=SLIDE_DELAY_MS["hard"],
)


class IceRun(MazeRun):
    maze: Rink

    def __init__(self, rink: Rink) -> None:
        super().__init__(rink, Controls.RUN)
        self.slides = 0
        self.trace: list[Cell] = []
        """The cells that the latest slide left behind."""

    @property
    def slides_to_go(self) -> int:
        return self.maze.moves_to_target[self.position]

    @property
    def progress(self) -> float:
        """It goes below 0, as a wrong slide often leaves a racer further away than the start."""
        return 1 - self.slides_to_go / self.fewest_taps

    def play(self, action: str) -> None:
        before = self.steps
        super().play(action)
        if self.steps > before:
            self.slides += 1
            self.trace = self.trail[before:-1]


@dataclass(frozen=True)
class IceCourse:
    rink: Rink

    @property
    def layout(self) -> str:
        return str(self.rink)

    def new_run(self, controls: Controls) -> IceRun:
        return IceRun(self.rink)

    def agent_moves(self, difficulty: str, rng: Random) -> Iterator[RivalMove]:
        agent = CompetitiveAgent(self.rink, difficulty, rng=rng)
        at_ms = scaled_delay_ms(agent.settings, THINKING_MS)
        for action, note in play_out(agent):
            yield RivalMove(at_ms, action, note)
            at_ms += scaled_delay_ms(agent.settings, SLIDE_DELAY_MS)
