"""A game of any mode, as a player's `act` sees it. `docs/agents.md` describes it for users."""

import copy
from abc import ABC, abstractmethod
from typing import Self

from game.cave.blockage import way_out_is_blocked
from game.cave.course import CaveCourse
from game.cave.world import Cave, Hazard
from game.course import WAIT, Controls
from game.grid import Cell, Direction
from game.level import Level
from game.maze.layout import Maze
from game.modes import MODES

LEAST_TURN_LIMIT, TURNS_PER_NEEDED_MOVE = 300, 20


class Game(ABC):
    def __init__(self, level: Level) -> None:
        self.actions = MODES[level.mode].level_format.actions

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
    def shortfall(self) -> str:
        """What stands between the player and a win."""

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
    """A turn is one cell, or one slide on ice, as it is for the agent in a race."""

    def __init__(self, level: Level) -> None:
        super().__init__(level)
        maze: Maze = level.course().new_run(Controls.STEP).maze
        self._maze = maze
        self._rows, self._turn = tuple(level.layout.splitlines()), 0
        self._position = maze.start
        self._turn_limit = max(LEAST_TURN_LIMIT, TURNS_PER_NEEDED_MOVE * maze.moves_to_target[maze.start])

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

    def shortfall(self) -> str:
        to_go = self._maze.moves_to_target.get(self._position)
        if to_go is None:
            return "with no way left to the treasure"
        return f"{to_go:,} {'move' if to_go == 1 else 'moves'} from the treasure"

    def imagine(self) -> Self:
        return copy.copy(self)

    def _play(self, action: str) -> None:
        self._turn += 1
        if action != WAIT:
            self._position = self._maze.after_move(self._position, Direction(action))


class CaveGame(Game):
    def __init__(self, level: Level) -> None:
        super().__init__(level)
        self.cave: Cave = level.course().new_cave()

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

    def shortfall(self) -> str:
        cave = self.cave
        held = f"with {cave.gems} of {cave.gems_needed} gems"
        if cave.alive and way_out_is_blocked(cave):
            return f"{held} and the way out blocked"
        return held if cave.gem_cells or cave.gems >= cave.gems_needed else f"{held} and none left"

    def imagine(self) -> Self:
        twin = copy.copy(self)
        twin.cave = self.cave.imagine()
        return twin

    def _play(self, action: str) -> None:
        self.cave.step(action)


def new_game(level: Level) -> Game:
    """Start a game on a level. Any course with fixed walls and a treasure plays as a maze does."""
    if isinstance(level.course(), CaveCourse):
        return CaveGame(level)
    return MazeGame(level)
