"""A game of any mode, as a player's `act` sees it. `docs/agents.md` describes it for users."""

import copy
from abc import ABC, abstractmethod
from typing import ClassVar, Self

from game.cave.course import CaveCourse
from game.cave.world import ACTIONS, Hazard
from game.course import WAIT, Controls
from game.grid import DIRECTIONS, Cell, Direction, LayoutError
from game.ice.course import IceCourse
from game.ice.layout import START, TREASURE
from game.maze.course import MazeCourse
from game.maze.layout import OPEN, WALL

LEAST_TURN_LIMIT, TURNS_PER_NEEDED_MOVE = 300, 20


class Game(ABC):
    alphabet: ClassVar[str]
    """What its level files are written in."""
    actions: tuple[str, ...]

    @property
    @abstractmethod
    def rows(self) -> tuple[str, ...]:
        """The course as it is now, in the characters of a level file."""

    @property
    @abstractmethod
    def position(self) -> Cell: ...

    @property
    @abstractmethod
    def goal(self) -> Cell: ...

    @property
    @abstractmethod
    def turn(self) -> int:
        """How many have been played."""

    @property
    @abstractmethod
    def won(self) -> bool: ...

    @property
    @abstractmethod
    def over(self) -> bool: ...

    @property
    def gems(self) -> int:
        return 0

    @property
    def killed_by(self) -> str | None:
        return None

    @abstractmethod
    def imagine(self) -> Self:
        """A copy that cannot change this game, and knows nothing of the enemies' future choices."""

    def after(self, action: str) -> Self:
        """A copy, one turn on."""
        twin = self.imagine()
        twin.step(action)
        return twin

    def step(self, action: str) -> None:
        if action not in self.actions:
            raise ValueError(f"Unknown action {action!r}; use one of: {', '.join(self.actions)}.")
        if not self.over:
            self._play(action)

    @abstractmethod
    def _play(self, action: str) -> None: ...


class MazeGame(Game):
    """A turn is one cell, as it is for the agent in a race."""

    alphabet = WALL + OPEN
    actions = (*(way.value for way in DIRECTIONS), WAIT)

    def __init__(self, course: MazeCourse | IceCourse) -> None:
        maze = self._maze = course.new_run(Controls.STEP).maze
        self._rows, self._position, self._turn = tuple(course.layout.splitlines()), maze.start, 0
        fewest = maze.moves_to_target.get(maze.start)
        if not fewest:
            row, column = maze.target
            fault = "is also the start" if fewest == 0 else "cannot be reached from the start"
            raise LayoutError(f"The treasure in row {row + 1}, column {column + 1} {fault}.")
        self._turn_limit = max(LEAST_TURN_LIMIT, TURNS_PER_NEEDED_MOVE * fewest)

    @property
    def rows(self) -> tuple[str, ...]:
        return self._rows

    @property
    def position(self) -> Cell:
        return self._position

    @property
    def goal(self) -> Cell:
        return self._maze.target

    @property
    def turn(self) -> int:
        return self._turn

    @property
    def won(self) -> bool:
        return self._position == self._maze.target

    @property
    def over(self) -> bool:
        return self.won or self._turn >= self._turn_limit

    def imagine(self) -> Self:
        return copy.copy(self)

    def _play(self, action: str) -> None:
        self._turn += 1
        if action != WAIT:
            self._position = self._maze.after_move(self._position, Direction(action))


class IceGame(MazeGame):
    """A turn is one slide."""

    alphabet = WALL + OPEN + START + TREASURE


class CaveGame(Game):
    alphabet = "w.-oxcbeA"
    actions = ACTIONS

    def __init__(self, course: CaveCourse) -> None:
        self.cave = course.new_cave()

    @property
    def rows(self) -> tuple[str, ...]:
        cave = self.cave
        tiles = dict.fromkeys(cave.ground, "-") | dict.fromkeys(cave.dirt, ".") | {cave.exit: "e"}
        tiles |= dict.fromkeys(cave.gem_cells, "x") | dict.fromkeys(cave.boulders, "o")
        tiles |= {cell: "c" if kind is Hazard.CRAB else "b" for kind, cell in cave.enemies}
        tiles[cave.position] = "A"
        return tuple(
            "".join(tiles.get((row, column), "w") for column in range(cave.width))
            for row in range(cave.height)
        )

    @property
    def position(self) -> Cell:
        return self.cave.position

    @property
    def goal(self) -> Cell:
        return self.cave.exit

    @property
    def turn(self) -> int:
        return self.cave.turn

    @property
    def won(self) -> bool:
        return self.cave.won

    @property
    def over(self) -> bool:
        return self.cave.over

    @property
    def gems(self) -> int:
        return self.cave.gems

    @property
    def killed_by(self) -> str | None:
        return self.cave.killed_by

    def imagine(self) -> Self:
        twin = copy.copy(self)
        twin.cave = self.cave.imagine()
        return twin

    def _play(self, action: str) -> None:
        self.cave.step(action)


GAMES: dict[str, type[MazeGame | CaveGame]] = {
    "maze": MazeGame,
    "big maze": MazeGame,
    "cave": CaveGame,
    "ice": IceGame,
}
"""For each of `game.modes.MODES`."""
