"""How simulated entrants find their way, in each mode that they can play."""

from collections.abc import Callable, Mapping

from bot.modes.tiles import ICE, ROCK, TREASURE, WALL
from bot.views.words import TOKENS
from game.course import WAIT
from game.ice.layout import Rink
from game.maze import layout

RouteFinder = Callable[[list[str]], list[str]]
"""From the blocks of a board to the buttons that lead from the start to the finish.

It gives none if the last block is not a course, or the course is still hidden.
"""
THINKING_TAPS = 2
"""On ice, finding each slide takes as long as this many taps."""


def through_maze(blocks: list[str]) -> list[str]:
    tiles = blocks[-1]
    if WALL not in tiles:
        return []
    rows = (
        "".join(layout.WALL if tile == WALL else layout.OPEN for tile in row) for row in tiles.splitlines()
    )
    return shortest_route(layout.Maze.parse("\n".join(rows)))


def shortest_route(maze: layout.Maze) -> list[str]:
    cell, route = maze.start, []
    while way := maze.toward_target(cell):
        route.append(way.value)
        cell = maze.slide(cell, way)[-1]
    return route


def across_ice(blocks: list[str]) -> list[str]:
    """The route opens with waits, for which a rink has no button, so that they pass as thinking."""
    rows = blocks[-1].splitlines()
    tiles = {(r, c): tile for r, row in enumerate(rows) for c, tile in enumerate(row)}
    cell_of = {tile: cell for cell, tile in tiles.items()}
    if not {ICE, ROCK, TREASURE} <= cell_of.keys():
        return []
    start = next((cell_of[token] for token in TOKENS if token in cell_of), None)
    if start is None:
        return []
    ice = frozenset(cell for cell, tile in tiles.items() if tile != ROCK)
    route = [way.value for _, way in Rink(len(rows), len(rows[0]), ice, start, cell_of[TREASURE]).best_route]
    return [WAIT] * THINKING_TAPS * len(route) + route


ROUTE_FINDERS: Mapping[str, RouteFinder] = {"maze": through_maze, "big maze": through_maze, "ice": across_ice}
