"""Tells when boulders have shut a player in for good."""

from game.cave.bits import BitGrid
from game.cave.world import MAX_GEMS, TURN_LIMIT, Cave, Hazard
from game.course import WAIT
from game.grid import Direction


def way_out_is_blocked(cave: Cave) -> bool:
    """True only if no play can reach the exit: the player is taken to dodge whatever can still move."""
    grid, scene = BitGrid(cave), cave.imagine()
    scene.enemies, scene.position = [], (-1, -1)
    reach, way_out = grid.bit(cave.position), grid.bit(cave.exit)
    floor = grid.ground & ~_immovable(scene, grid)
    for turn in range(1, _foreseeable_turns(cave) + 1):
        reach = (reach | grid.around(reach)) & floor
        if reach & way_out and cave.gems + turn >= cave.gems_needed:
            return False
        scene.step(WAIT)
        floor = grid.ground & ~_immovable(scene, grid)
        if not any(scene.boulders.values()):
            break
    return not sum(grid.rings(reach, floor)) & floor & way_out


def _foreseeable_turns(cave: Cave) -> int:
    """A crab and a butterfly that meet leave a gem, which could catch a falling boulder."""
    could_meet = {enemy.kind for enemy in cave.enemies} >= {Hazard.CRAB, Hazard.BUTTERFLY}
    return cave.turns_until_enemies_step - 1 if could_meet else TURN_LIMIT - cave.turn


def _immovable(cave: Cave, grid: BitGrid) -> int:
    """The boulders that rest on something which nobody can take away."""
    fixed = set()
    for boulder in sorted(cave.boulders, reverse=True):
        below = Direction.DOWN.of(boulder)
        on_a_spare_gem = below in cave.gem_cells and cave.gems == MAX_GEMS
        if below not in cave.ground or below in fixed or on_a_spare_gem:
            fixed.add(boulder)
    return grid.bits(fixed)
