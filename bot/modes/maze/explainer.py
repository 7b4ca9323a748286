"""The thoughts of the agent of mazes and ice: the shortest path, and whether it follows it."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from PIL import Image

from bot.language import say, say_count
from bot.modes.agent_notes import note_in_words
from bot.pictures import marks, things
from bot.pictures.animals import animal_of
from bot.pictures.canvas import Ink, Point, stamp
from bot.pictures.explainer import SCENE_WIDTH, Caption, action_in_words
from bot.pictures.ground import maze_ground
from game.course import WAIT, Controls, RivalMove
from game.grid import Cell, Direction
from game.ice.course import IceCourse
from game.maze.course import MazeCourse, MazeRun
from game.race import AGENT_SEAT

SMALLEST_CELL = 8
LARGEST_CELL = 56
MARGIN = 12
LONGEST_TRAIL = 5000
"""In cells. Every frame draws it anew, and an agent that is lost in a large maze may walk 100,000."""


class Choice(NamedTuple):
    """The thought behind one move: where it leads, and whether it was picked at random."""

    leads_to: Cell
    is_random: bool


class MazeExplainer:
    """Shows the agent's thoughts in a maze. `Explainer` says what each method is for."""

    ground_of = staticmethod(maze_ground)

    def __init__(self, course: MazeCourse | IceCourse) -> None:
        self._course = course
        self._maze = course.new_run(Controls.STEP).maze
        fitting = (SCENE_WIDTH - 2 * MARGIN) // max(self._maze.height, self._maze.width)
        self._cell = max(SMALLEST_CELL, min(LARGEST_CELL, fitting))
        self._ground = self.ground_of(self._maze, self._cell, MARGIN)

    @staticmethod
    def key() -> str:
        return say("🟩 shortest path · ⬜ move along it\n🟧 random move · the thin line is its trail")

    def think(self, difficulty: str, rng: Random) -> Iterator[tuple[RivalMove, Choice]]:
        maze = self._maze
        position = maze.start
        for move in self._course.agent_moves(difficulty, rng):
            onward = position if move.action == WAIT else maze.after_move(position, Direction(move.action))
            yield move, Choice(onward, move.note.startswith("explored"))
            position = onward

    def status(self, run: MazeRun) -> str:
        to_go = self._maze.moves_to_target.get(run.position)
        if to_go is None:
            return say("No way to the treasure")
        return say_count("{count} move to go", "{count} moves to go", to_go)

    def reason(self, run: MazeRun, move: RivalMove, choice: Choice) -> Caption:
        if move.action == WAIT:
            return Caption(f"{action_in_words(WAIT)} · {note_in_words(move.note)}")
        if choice.is_random:
            return Caption(f"{action_in_words(move.action)} · {say('picked at random')}", Ink.ORANGE)
        return Caption(f"{action_in_words(move.action)} · {say('on the shortest path')}")

    def remarks(self, run: MazeRun, move: RivalMove, choice: Choice) -> list[Caption]:
        to_go = self._maze.moves_to_target
        if not choice.is_random or run.position not in to_go:
            return []
        if choice.leads_to not in to_go:
            return [Caption(say("There is no way back from there"), Ink.ORANGE)]
        wasted = 1 + to_go[choice.leads_to] - to_go[run.position]
        if not wasted:
            return [Caption(say("By luck, that costs nothing"), Ink.STONE)]
        return [Caption(say_count("That costs {count} move", "That costs {count} moves", wasted), Ink.ORANGE)]

    def paint(self, run: MazeRun, choice: Choice | None) -> Image.Image:
        image = self._ground.copy()
        size = self._cell
        here = self._centre(run.position)
        marks.draw_path(image, [self._centre(cell) for cell in run.trail[-LONGEST_TRAIL:]], 1, Ink.STONE)
        route = self._maze.route_from(run.position) if choice else None
        if route:
            marks.draw_path(image, [self._centre(cell) for cell in route], max(2, size // 8))
        stamp(image, things.treasure, self._centre(self._maze.target), size)
        if choice and choice.leads_to != run.position:
            ink = Ink.ORANGE if choice.is_random else Ink.WHITE
            marks.draw_arrow(image, here, self._centre(choice.leads_to), size * 2 // 5, ink)
        stamp(image, animal_of(AGENT_SEAT).figure, here, size * 5 // 6)
        return image

    def _centre(self, cell: Cell) -> Point:
        return MARGIN + (cell[1] + 0.5) * self._cell, MARGIN + (cell[0] + 0.5) * self._cell
