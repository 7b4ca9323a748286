"""The agent of mazes and ice: it follows a shortest path, except when it hesitates or explores."""

from dataclasses import dataclass, replace
from random import Random
from typing import Self

from game.difficulty import DEFAULT_DIFFICULTY
from game.grid import Cell, Direction
from game.ladder import dials_of
from game.maze.layout import Maze


@dataclass(frozen=True, slots=True)
class AgentSnapshot:
    position: Cell
    trail: tuple[Cell, ...]
    steps: int
    last_move: str
    reached_treasure: bool


class CompetitiveAgent:
    def __init__(
        self,
        maze: Maze,
        difficulty: str = DEFAULT_DIFFICULTY,
        *,
        start: Cell | None = None,
        target: Cell | None = None,
        rng: Random | None = None,
    ) -> None:
        self._rng = rng or Random()
        self.configure(maze, difficulty, start=start, target=target)

    def configure(
        self,
        maze: Maze | None = None,
        difficulty: str | None = None,
        *,
        start: Cell | None = None,
        target: Cell | None = None,
        rng: Random | None = None,
    ) -> Self:
        """Goes back to the start, keeping whatever is not given."""
        maze = maze or self.maze
        self.maze: Maze = replace(maze, start=start or maze.start, target=target or maze.target)
        if difficulty is not None:
            self.settings = dials_of(difficulty)
        self._rng = rng or self._rng
        self.position = self.maze.start
        self.trail = [self.position]
        self.steps = 0
        self.last_move = "ready"
        return self

    @property
    def policy(self) -> tuple[Cell, ...]:
        """The shortest path from where it stands, both ends included; empty if there is none."""
        return self.maze.route_from(self.position)

    def valid_actions(self) -> list[Direction]:
        return self.maze.exits(self.position)

    def choose_exploration_move(self) -> Direction | None:
        actions = self.valid_actions()
        unvisited = [way for way in actions if self.maze.after_move(self.position, way) not in self.trail]
        return self._rng.choice(unvisited or actions) if actions else None

    def choose_policy_move(self) -> Direction | None:
        return self.maze.toward_target(self.position)

    def move(self) -> AgentSnapshot:
        """Plays one tick. On the treasure it stays as it is."""
        if self.has_reached_treasure():
            return self.snapshot()
        if self._rng.random() < self.settings.hesitate_rate:
            self.last_move = "hesitated"
        elif self._rng.random() >= self.settings.mistake_rate and (way := self.choose_policy_move()):
            self._step("exploited", way)
        elif way := self.choose_exploration_move():
            self._step("explored", way)
        else:  # with no open neighbour there is no shortest path to fall back on either
            self.last_move = "blocked"
        return self.snapshot()

    def has_reached_treasure(self) -> bool:
        return self.position == self.maze.target

    def optimal_path_length(self) -> int:
        """Cells on the shortest path from the start, both ends counted; 0 if there is none."""
        return len(self.maze.route_from(self.maze.start))

    def snapshot(self) -> AgentSnapshot:
        return AgentSnapshot(
            self.position, tuple(self.trail), self.steps, self.last_move, self.has_reached_treasure()
        )

    def _step(self, verb: str, way: Direction) -> None:
        self.position = self.maze.after_move(self.position, way)
        self.trail.append(self.position)
        self.steps += 1
        self.last_move = f"{verb} {way}"
