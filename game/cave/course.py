"""A cave as a race course. Each racer has a copy of their own, which advances only on their input."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from random import Random
from typing import NamedTuple

from game.cave.agent import CaveAgent
from game.cave.blockage import way_out_is_blocked
from game.cave.thought import Thought
from game.cave.world import ACTIONS, Cave
from game.course import RESTART, Controls, LevelFormat, RivalMove
from game.grid import manhattan
from game.ladder import scaled_delay_ms

START_DELAY_MS = 2000
MOVE_DELAY_MS = {"easy": 900, "medium": 880, "hard": 630}
"""Tuned against simulated players by `benchmarks/cave_pace.py`."""
TURNS_LOST_BEFORE_RESTART = 12
GEMS_SHARE_OF_PROGRESS = 0.8
CAVE_FILES = LevelFormat(
    alphabet="w.-oxcbeA",
    actions=ACTIONS,
    max_side=26,  # it is seen through an 11 by 11 window, but a text board names its columns A to Z
    ghost_start_ms=START_DELAY_MS,
    ghost_move_ms=MOVE_DELAY_MS["hard"],
)


class Reasoning(NamedTuple):
    note: str
    """What the agent meant to do, even if that killed it."""
    thought: Thought


class CaveRun:
    def __init__(self, course: "CaveCourse") -> None:
        self._course = course
        self.cave = course.new_cave()
        self.trail = [self.cave.position]
        """Where it has been in this attempt, turn by turn."""
        self.steps = 0
        """Turns, over all attempts."""
        self.restarts = 0
        self.restart_asked = False
        """Throwing gems away takes two taps, as one may be a slip of the thumb."""
        self._is_shut_in: bool | None = None

    @property
    def finished(self) -> bool:
        return self.cave.won

    @property
    def is_shut_in(self) -> bool:
        if self._is_shut_in is None:  # it is slow to work out, and asked for with every frame
            self._is_shut_in = not self.cave.over and way_out_is_blocked(self.cave)
        return self._is_shut_in

    def taps_for(self, action: str) -> int:
        return 2 if action == RESTART and self.cave.gems > 0 and not self.cave.over else 1

    @property
    def progress(self) -> float:
        cave = self.cave
        if (cave.over and not cave.won) or self.is_shut_in:  # all that is left is to start again
            return 0
        if cave.gems < cave.gems_needed:
            return GEMS_SHARE_OF_PROGRESS * cave.gems / cave.gems_needed
        return 1 - (1 - GEMS_SHARE_OF_PROGRESS) * manhattan(cave.position, cave.exit) / (
            cave.height + cave.width
        )

    def play(self, action: str) -> None:
        self._is_shut_in = None
        self.restart_asked = self.taps_for(action) > 1 and not self.restart_asked
        if self.restart_asked:
            return
        if action == RESTART:
            self.restarts += self.cave.turn > 0
            self.cave = self._course.new_cave()
            self.trail = [self.cave.position]
        elif not self.cave.over:
            self.cave.step(action)
            self.trail.append(self.cave.position)
            self.steps += 1


@dataclass(frozen=True)
class CaveCourse:
    layout: str
    seed: int

    def new_cave(self) -> Cave:
        return Cave.parse(self.layout, seed=self.seed)

    def new_run(self, controls: Controls) -> CaveRun:
        return CaveRun(self)

    def agent_moves(self, difficulty: str, rng: Random) -> Iterator[RivalMove]:
        return (move for move, _reasoning in self.agent_turns(difficulty, rng))

    def agent_turns(self, difficulty: str, rng: Random) -> Iterator[tuple[RivalMove, Reasoning]]:
        agent, run = CaveAgent(difficulty, rng=rng), CaveRun(self)
        for at_ms in count(START_DELAY_MS, scaled_delay_ms(agent.settings, MOVE_DELAY_MS)):
            is_lost = agent.turns_lost >= TURNS_LOST_BEFORE_RESTART and run.cave.turn > 0
            action = RESTART if run.cave.over or is_lost else agent.act(run.cave)
            run.play(action)
            note = f"killed by a {run.cave.killed_by}" if run.cave.killed_by else agent.note
            if action == RESTART:
                yield RivalMove(at_ms, action, "starting again"), Reasoning("starting again", Thought())
            else:
                yield RivalMove(at_ms, action, note), Reasoning(agent.note, agent.thought)
            if run.finished:
                return
