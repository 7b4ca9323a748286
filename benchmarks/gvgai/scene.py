"""One tick of the engine's game, and the nearest thing to it under our rules."""

from collections import defaultdict
from dataclasses import dataclass
from math import ceil

from game import Cave
from game.cave.generator import HEIGHT, WIDTH
from game.cave.world import Enemy, Hazard
from game.grid import DIRECTIONS, Direction

CELL, FALL, PIXELS_IN_A_STEP = 10, 2, 3
"""Lengths are in the steps that an enemy takes each tick. The engine has these for a level 26 cells wide."""
GEMS_NEEDED = 9


@dataclass(frozen=True)
class Scene:
    position: tuple
    facing: Direction
    gems: int
    exit: tuple
    walls: frozenset
    dirt: frozenset
    gem_cells: frozenset
    boulders: list
    """These and the enemies are at (y, x) in steps. All else is in cells."""
    enemies: list

    @classmethod
    def parse(cls, line):
        """From what PipedPlayer prints."""
        _, down, right, gems, *words = line.split()
        sprites = defaultdict(list)
        for kind, y, x in zip(words[::3], words[1::3], words[2::3], strict=True):
            sprites[kind].append((int(y) // PIXELS_IN_A_STEP, int(x) // PIXELS_IN_A_STEP))

        def cells(kind):
            return frozenset((round(y / CELL), round(x / CELL)) for y, x in sprites[kind])

        facing = next(way for way in DIRECTIONS if way.of((0, 0)) == (int(down), int(right)))
        [position], [way_out] = cells("avatar"), cells("exitdoor")
        ground = map(cells, ("wall", "dirt", "diamond"))
        enemies = sprites["crab"] + sprites["butterfly"]
        return cls(position, facing, int(gems), way_out, *ground, sprites["boulder"], enemies)

    def as_cave(self, turn):
        """An enemy is in every cell that it touches, and a boulder in the lower of its two."""
        cave = Cave(["Ae".ljust(WIDTH, "-"), *["-" * WIDTH] * (HEIGHT - 1)], GEMS_NEEDED, seed=0)
        cave.ground -= self.walls
        cave.position, cave.exit, cave.gems, cave.turn = self.position, self.exit, self.gems, turn
        cave.dirt, cave.gem_cells = set(self.dirt), set(self.gem_cells)
        touched = {(row, column) for y, x in self.enemies for row in spanned(y) for column in spanned(x)}
        # All are crabs, as a crab and a butterfly that only share a cell have not yet met.
        cave.enemies = [Enemy(Hazard.CRAB, cell) for cell in sorted(touched)]
        solid = {*self.walls, *self.dirt, *self.gem_cells}
        for y, x in sorted(self.boulders, reverse=True):
            row, column = ceil(y / CELL), x // CELL
            row -= (row, column) in solid  # the engine lets a boulder sink a little into a pile
            rests = (row + 1, column) in solid
            cave.boulders[row, column] = None if rests else turn + 1 + max(0, row * CELL - y) // FALL
            solid.add((row, column))
        return cave


def spanned(start):
    """The one or two rows, or columns, that a sprite covers."""
    return range(start // CELL, ceil(start / CELL) + 1)
