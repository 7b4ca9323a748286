"""A maze in words, as its straight passages."""

from bot.language import say
from bot.modes.wording import (
    WAYS,
    Words,
    cell_name,
    extent,
    how_to_read,
    leads_to,
    stretch_name,
    stretches,
    you_are_at,
)
from bot.views.frame import Field
from game.course import Controls
from game.grid import Cell, Direction
from game.maze.course import MazeRun
from game.maze.layout import Maze


def describe_maze(run: MazeRun, controls: Controls) -> Words:
    """Describe a maze, and where each arrow leads from the racer's cell."""
    maze = run.maze
    rule = say("Passages join where they share a cell.")
    if controls is Controls.RUN:
        rule += f" {say('Each tap runs to the next wall or opening.')}"
    passages = [
        Field(say("Passages across"), _passages(maze, Direction.RIGHT)),
        Field(say("Passages down"), _passages(maze, Direction.DOWN)),
    ]
    return Words(
        [describe_position(run), *(leads_to(way, *_describe_move(run, way, controls)) for way in WAYS)],
        [describe_size(maze, rule), *(field for field in passages if field.value)],
    )


def maze_rules(controls: Controls) -> list[str]:
    """Give the maze's goal and rules in words."""
    if controls is Controls.RUN:
        move = say("Each tap runs to the next wall or opening.")
    else:
        move = say("Each tap moves one cell.")
    return [f"{say('Be first to the treasure.')} {move}", how_to_read()]


def describe_route(run: MazeRun, controls: Controls) -> Field:
    """List the taps of the shortest route through a maze or across a rink."""
    maze = run.maze
    cell = maze.start
    taps = []
    while way := maze.toward_target(cell):
        cell = _stop_after(maze.slide(cell, way), controls)
        taps.append(say(WAYS[way]).lower())
    return Field(say("Shortest route"), ", ".join(taps) + ".")


def _stop_after(crossed: list[Cell], controls: Controls) -> Cell:
    return crossed[-1] if controls is Controls.RUN else crossed[0]


def describe_position(run: MazeRun) -> str:
    """Say where the racer and the treasure are."""
    return f"{you_are_at(run.position)} {say('The treasure is at {cell}.', cell=cell_name(run.maze.target))}"


def describe_size(maze: Maze, rule: str) -> Field:
    """Return the field that gives the course's corners and its `rule` of movement."""
    # Translators: a heading over the description of a maze, a rink or a cave.
    return Field(say("The course"), f"{extent((0, 0), (maze.height - 1, maze.width - 1))} {rule}")


def _describe_move(run: MazeRun, way: Direction, controls: Controls) -> list[str]:
    maze = run.maze
    crossed = maze.slide(run.position, way)
    if not crossed:
        return [say("wall")]
    stop = _stop_after(crossed, controls)
    if stop == maze.target:
        return [cell_name(stop), say("the treasure")]
    onward = [say(WAYS[one]).lower() for one in maze.exits(stop) if way.of(one.of(stop)) != stop]
    # Translators: {ways} reads like "up, right".
    return [cell_name(stop), say("open {ways}", ways=", ".join(onward)) if onward else say("dead end")]


def _passages(maze: Maze, way: Direction) -> str:
    return "\n".join(f"{stretch_name(one)}." for one in stretches(maze.open_cells, way) if len(one) > 1)
