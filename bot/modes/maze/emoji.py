"""The maze in emoji."""

from collections.abc import Sequence

from bot.language import percent, say, say_count
from bot.modes.tiles import (
    FLOOR,
    ROUTE,
    START,
    TRAIL,
    TREASURE,
    WALL,
)
from bot.modes.view import Picture
from bot.views.buttons import Command, RaceButtons
from bot.views.frame import Row
from bot.views.words import TOKENS
from game.course import Controls
from game.grid import Cell
from game.maze import layout
from game.maze.course import MazeRun
from game.maze.layout import Maze
from game.race import AGENT_SEAT, Race, Racer


class MazeView:
    """Draws a maze in emoji. `ModeView` says what each method is for."""

    def summary(self) -> str:
        return say("**Maze:** tap the arrows to reach the {treasure}.", treasure=TREASURE)

    def goal(self, controls: Controls) -> str:
        if controls is Controls.RUN:
            return say(
                "Be first to the {treasure}. Each tap runs to the next wall or opening.", treasure=TREASURE
            )
        return say("Be first to the {treasure}. Each tap moves one cell.", treasure=TREASURE)

    def rules(self) -> str:
        return say(
            "{wall} is a wall, and {trail} is the agent's trail.\n"
            "Where racers share a cell, whoever moved last is on top, "
            "and the lines above the maze say who is under them (@ for short). "
            "On **{button}**, you are always on top.",
            button=say("My board"),
            wall=WALL,
            trail=TRAIL,
        )

    def hidden(self, race: Race[MazeRun]) -> Picture:
        maze = race.rival.run.maze
        return Picture(draw_grid(maze, {maze.start: START, maze.target: TREASURE}, wall=FLOOR))

    def live(self, race: Race[MazeRun], viewer: Racer[MazeRun] | None) -> Picture:
        rival = race.rival.run
        marks = dict.fromkeys(rival.trail if rival.steps else (), TRAIL)
        marks[rival.maze.target] = TREASURE
        covered = {}
        animals: dict[Cell, str] = {}
        for racer in _top_first(race, viewer):
            cell = racer.run.position
            if cell in animals:
                covered[racer.seat] = animals[cell]
            else:
                animals[cell] = TOKENS[racer.seat]
        return Picture(draw_grid(rival.maze, marks | animals), covered=covered)

    def status(self, race: Race[MazeRun], racer: Racer[MazeRun]) -> str:
        return _steps(racer.run) if racer.seat == AGENT_SEAT else self.progress(racer.run)

    def final(self, run: MazeRun) -> Picture:
        route = run.maze.route_from(run.maze.start)
        marks = dict.fromkeys(route, ROUTE)
        marks[run.maze.target] = TREASURE
        caption = say_count(
            "{route} Shortest route: {count} tap",
            "{route} Shortest route: {count} taps",
            run.fewest_taps,
            route=ROUTE,
        )
        return Picture(draw_grid(run.maze, marks), caption)

    def effort(self, run: MazeRun, taps: int | None) -> str:
        return _steps(run) if taps is None else taps_against_best(taps, run.fewest_taps)

    def progress(self, run: MazeRun) -> str:
        return percent(run.progress)

    def controls(self, buttons: RaceButtons, racer: Racer[MazeRun] | None, shifted: bool) -> Sequence[Row]:
        return [buttons.arrows(), buttons.row(Command.LEAVE, Command.RULES)]


def _top_first(race: Race[MazeRun], viewer: Racer[MazeRun] | None) -> list[Racer[MazeRun]]:
    """List those who are racing, in the order of their claim to a cell that they share.

    The last to move is on top, so the frame that answers a tap shows whoever made it.
    """

    def depth(racer: Racer[MazeRun]) -> tuple[bool, bool, bool, int, int]:
        return racer is not viewer, racer is race.rival, race.must_wait(racer), -racer.latest_move, racer.seat

    return sorted([racer for racer in race.racers if racer.racing], key=depth)


def taps_against_best(taps: int, best: int) -> str:
    """Word a run's taps beside the fewest possible."""
    if taps == best:
        return say_count("{count} tap (perfect)", "{count} taps (perfect)", taps)
    # Translators: {best} is the fewest taps possible.
    return say_count("{count} tap (best {best})", "{count} taps (best {best})", taps, best=best)


def _steps(run: MazeRun) -> str:
    return say_count("{count} step", "{count} steps", run.steps)


def draw_grid(maze: Maze, marks: dict[Cell, str], wall: str = WALL, floor: str = FLOOR) -> str:
    """Draw a maze or a rink as lines of emoji, with `marks` over its cells."""
    signs = list(maze.walls_text)
    line_length = maze.width + 1  # with the newline
    for (row, column), tile in marks.items():
        signs[row * line_length + column] = tile
    return "".join(signs).replace(layout.WALL, wall).replace(layout.OPEN, floor)
