"""A maze as a race course."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from game.course import WAIT, Controls, LevelFormat, RivalMove
from game.difficulty import DIFFICULTY_SETTINGS
from game.grid import DIRECTIONS, Cell, Direction
from game.maze.agent import CompetitiveAgent
from game.maze.layout import OPEN, WALL, Maze

MAZE_FILES = LevelFormat(
    alphabet=WALL + OPEN,
    actions=(*(way.value for way in DIRECTIONS), WAIT),
    max_side=11,  # it is drawn whole: a phone fits 11 emoji abreast, and 121 are within a block's 199
    ghost_start_ms=DIFFICULTY_SETTINGS["hard"].start_delay_ms,
    ghost_move_ms=DIFFICULTY_SETTINGS["hard"].move_delay_ms,
)


class MazeRun:
    def __init__(self, maze: Maze, controls: Controls) -> None:
        self.maze = maze
        self.trail = [maze.start]
        self._controls = controls

    @property
    def position(self) -> Cell:
        return self.trail[-1]

    @property
    def steps(self) -> int:
        return len(self.trail) - 1

    @property
    def fewest_taps(self) -> int:
        return MazeCourse(self.maze).fewest_taps(self._controls)

    @property
    def finished(self) -> bool:
        return self.trail[-1] == self.maze.target

    @property
    def progress(self) -> float:
        remaining = self.maze.moves_to_target
        return max(0.0, 1 - remaining[self.trail[-1]] / remaining[self.maze.start])

    def play(self, action: str) -> None:
        if action != WAIT:
            crossed = self.maze.slide(self.position, Direction(action))
            self.trail += crossed if self._controls is Controls.RUN else crossed[:1]


@dataclass(frozen=True)
class MazeCourse:
    maze: Maze

    @property
    def layout(self) -> str:
        return str(self.maze)

    @property
    def fewest_moves(self) -> int:
        return self.maze.moves_to_target[self.maze.start]

    def fewest_taps(self, controls: Controls) -> int:
        return self.maze.fewest_taps if controls is Controls.RUN else self.fewest_moves

    def new_run(self, controls: Controls) -> MazeRun:
        return MazeRun(self.maze, controls)

    def agent_moves(self, difficulty: str, rng: Random) -> Iterator[RivalMove]:
        agent = CompetitiveAgent(self.maze, difficulty, rng=rng)
        at_ms = agent.settings.start_delay_ms
        for action, note in play_out(agent):
            yield RivalMove(at_ms, action, note)
            at_ms += agent.settings.move_delay_ms


def play_out(agent: CompetitiveAgent) -> Iterator[tuple[str, str]]:
    """Each of its actions up to the treasure, with its note."""
    maze = agent.maze
    while not agent.has_reached_treasure():
        action_to = {maze.after_move(agent.position, way): way.value for way in agent.valid_actions()}
        after = agent.move()
        yield action_to.get(after.position, WAIT), after.last_move
