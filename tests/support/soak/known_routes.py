"""Routes that people are told, for a cave, which no screen shows whole, and for a board in words."""

from random import Random

from game.cave.course import CaveCourse
from game.course import RESTART, Controls
from game.ice.course import IceCourse


def winning_moves(course, controls=Controls.STEP):
    if isinstance(course, CaveCourse):
        moves = []
        for move in course.agent_moves("hard", Random(0)):
            moves = [] if move.action == RESTART else [*moves, str(move.action)]
        return moves
    is_ice = isinstance(course, IceCourse)
    layout, moves = course.rink if is_ice else course.maze, []
    cell = layout.start
    while way := layout.toward_target(cell):
        moves.append(way.value)
        cell = layout.slide(cell, way)[0 if controls is Controls.STEP and not is_ice else -1]
    return moves
