"""The maze in emoji."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from bot.views.buttons import RaceButtons
from bot.views.frame import Row
from bot.views.mode_view import Picture
from bot.views.words import TOKENS, count
from game.course import Controls
from game.grid import Cell
from game.maze.course import MazeCourse, MazeRun
from game.maze.layout import Maze
from game.race import Race, Racer

WALL, FLOOR, TREASURE, TRAIL, ROUTE, START = "🟫", "⬛", "💰", "🔹", "🟨", "🚩"
CROWDS = ("👥", "🔶", "🔺", "🟣")
"""A shared cell shows one of these, and so does each name on it. Nine racers make at most four crowds."""


class MazeView:
    def rules(self, controls: Controls) -> str:
        tap = "runs to the next wall or opening" if controls is Controls.RUN else "moves one cell"
        return f"Race from the top left to the {TREASURE}. Each tap on an arrow {tap}."

    def hidden(self, race: Race[MazeRun]) -> Picture:
        maze = _course(race).maze
        tiles = _tiles(maze, {maze.start: START, maze.target: TREASURE}, wall=FLOOR)
        return Picture(tiles, "The walls appear at the start")

    def live(self, race: Race[MazeRun]) -> Picture:
        maze = _course(race).maze
        tokens, crowd_of = _tokens(racer for racer in race.racers if racer.racing)
        marks = (
            dict.fromkeys(race.rival.run.trail if race.rival.run.steps else (), TRAIL)
            | {maze.target: TREASURE}
            | tokens
        )
        progress = {
            racer.seat: f"{racer.run.progress:.0%} · {count(racer.run.steps, 'step')}{crowd_of[racer.seat]}"
            for racer in race.racers
        }
        return Picture(_tiles(maze, marks), _shortest(race), progress)

    def final(self, race: Race[MazeRun]) -> Picture:
        maze = _course(race).maze
        marks = dict.fromkeys(maze.route_from(maze.start), ROUTE) | {maze.target: TREASURE}
        progress = {racer.seat: f"{racer.run.progress:.0%} of the way" for racer in race.racers}
        return Picture(
            _tiles(maze, marks), f"{ROUTE} Shortest route: {_course(race).fewest_moves} moves", progress
        )

    def effort(self, race: Race[MazeRun], racer: Racer[MazeRun]) -> str:
        if racer is race.rival:
            return count(racer.run.steps, "step")
        taps, best = len(racer.inputs), _course(race).fewest_taps(race.controls)
        return f"{taps} taps ({'perfect' if taps == best else f'best {best}'})"

    def own(self, race: Race[MazeRun], racer: Racer[MazeRun]) -> Picture:
        maze = racer.run.maze
        marks = {maze.target: TREASURE, racer.run.position: TOKENS[racer.seat]}
        return Picture(_tiles(maze, marks), _shortest(race))

    def waiting(self) -> Picture:
        return Picture("", "The maze appears here at the start.")

    def controls(self, buttons: RaceButtons, racer: Racer[MazeRun] | None, on: bool = True) -> Sequence[Row]:
        return [buttons.arrows(on)]


def _course(race: Race[MazeRun]) -> MazeCourse:
    return MazeCourse(race.rival.run.maze)


def _shortest(race: Race[MazeRun]) -> str:
    course = _course(race)
    return f"Shortest route: {course.fewest_moves} moves, {course.fewest_taps(race.controls)} taps"


def _tokens(racers: Iterable[Racer[MazeRun]]) -> tuple[dict[Cell, str], dict[int, str]]:
    """The tile for each occupied cell, and by seat the crowd sign to put beside each name."""
    seats_at: dict[Cell, list[int]] = defaultdict(list)
    for racer in racers:
        seats_at[racer.run.position].append(racer.seat)
    tokens: dict[Cell, str] = {}
    crowd_of: dict[int, str] = defaultdict(str)
    signs = iter(CROWDS)
    for cell, seats in seats_at.items():
        tokens[cell] = TOKENS[seats[0]] if len(seats) == 1 else next(signs)
        if len(seats) > 1:
            crowd_of.update(dict.fromkeys(seats, f" {tokens[cell]}"))
    return tokens, crowd_of


def _tiles(maze: Maze, marks: dict[Cell, str], wall: str = WALL) -> str:
    rows = [[wall] * maze.width for _ in range(maze.height)]
    for row, column in maze.open_cells:
        rows[row][column] = FLOOR
    for (row, column), tile in marks.items():
        rows[row][column] = tile
    return "\n".join(map("".join, rows))
