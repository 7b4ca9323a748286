"""The maze in emoji."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from bot.language import percent, say, say_count
from bot.views.buttons import RaceButtons
from bot.views.frame import Row
from bot.views.mode_view import Picture
from bot.views.words import TOKENS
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
        goal = say("Race from the top left to the {treasure}.", treasure=TREASURE)
        if controls is Controls.RUN:
            return f"{goal} {say('Each tap on an arrow runs to the next wall or opening.')}"
        return f"{goal} {say('Each tap on an arrow moves one cell.')}"

    def hidden(self, race: Race[MazeRun]) -> Picture:
        maze = _course(race).maze
        tiles = _tiles(maze, {maze.start: START, maze.target: TREASURE}, wall=FLOOR)
        return Picture(tiles, say("The walls appear at the start"))

    def live(self, race: Race[MazeRun]) -> Picture:
        maze = _course(race).maze
        tokens, crowd_of = _tokens(racer for racer in race.racers if racer.racing)
        marks = (
            dict.fromkeys(race.rival.run.trail if race.rival.run.steps else (), TRAIL)
            | {maze.target: TREASURE}
            | tokens
        )
        progress = {
            racer.seat: f"{percent(racer.run.progress)} · {_steps(racer.run)}{crowd_of[racer.seat]}"
            for racer in race.racers
        }
        return Picture(_tiles(maze, marks), _shortest(race), progress)

    def final(self, race: Race[MazeRun]) -> Picture:
        maze = _course(race).maze
        marks = dict.fromkeys(maze.route_from(maze.start), ROUTE) | {maze.target: TREASURE}
        progress = {
            racer.seat: say("{percent} of the way", percent=percent(racer.run.progress))
            for racer in race.racers
        }
        shortest = say("Shortest route: {moves}", moves=_moves(_course(race)))
        return Picture(_tiles(maze, marks), f"{ROUTE} {shortest}", progress)

    def effort(self, race: Race[MazeRun], racer: Racer[MazeRun]) -> str:
        if racer is race.rival:
            return _steps(racer.run)
        taps, best = len(racer.inputs), _course(race).fewest_taps(race.controls)
        if taps == best:
            return say_count("{count} tap (perfect)", "{count} taps (perfect)", taps)
        # Translators: {best} is the fewest taps possible.
        return say_count("{count} tap (best {best})", "{count} taps (best {best})", taps, best=best)

    def own(self, race: Race[MazeRun], racer: Racer[MazeRun]) -> Picture:
        maze = racer.run.maze
        marks = {maze.target: TREASURE, racer.run.position: TOKENS[racer.seat]}
        return Picture(_tiles(maze, marks), _shortest(race))

    def waiting(self) -> Picture:
        return Picture("", say("The maze appears here at the start."))

    def controls(self, buttons: RaceButtons, racer: Racer[MazeRun] | None, on: bool = True) -> Sequence[Row]:
        return [buttons.arrows(on)]


def _course(race: Race[MazeRun]) -> MazeCourse:
    return MazeCourse(race.rival.run.maze)


def _shortest(race: Race[MazeRun]) -> str:
    course = _course(race)
    taps = say_count("{count} tap", "{count} taps", course.fewest_taps(race.controls))
    # Translators: reads like "Shortest route: 30 moves, 12 taps".
    return say("Shortest route: {moves}, {taps}", moves=_moves(course), taps=taps)


def _moves(course: MazeCourse) -> str:
    return say_count("{count} move", "{count} moves", course.fewest_moves)


def _steps(run: MazeRun) -> str:
    return say_count("{count} step", "{count} steps", run.steps)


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
