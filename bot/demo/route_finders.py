"""How simulated entrants find their way, in each mode that they can play."""

from collections.abc import Callable, Mapping

from bot.views.maze import WALL
from game.maze import layout

RouteFinder = Callable[[str], list[str]]
"""From the last block of a board to the buttons that lead from the start to the finish.

It gives none if the block is not a course, or the course is still hidden.
"""


def through_maze(tiles: str) -> list[str]:
    if WALL not in tiles:
        return []
    rows = (
        "".join(layout.WALL if tile == WALL else layout.OPEN for tile in row) for row in tiles.splitlines()
    )
    maze = layout.Maze.parse("\n".join(rows))
    cell, route = maze.start, []
    while way := maze.toward_target(cell):
        route.append(way.value)
        cell = maze.slide(cell, way)[-1]
    return route


ROUTE_FINDERS: Mapping[str, RouteFinder] = {"maze": through_maze, "big maze": through_maze}
