"""Checks an action by the engine's own movement, in which turning takes a tick and sprites glide.

A set of places is the bits of an integer, with one bit for each place where a sprite's corner can be.
"""

from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple

from benchmarks.gvgai.scene import CELL, FALL, GEMS_NEEDED, spanned
from game.cave.forecast import ROOM_TO_DODGE
from game.cave.generator import HEIGHT, WIDTH
from game.cave.world import DIGS, MAX_GEMS, MOVES
from game.course import WAIT

HORIZON = 20
STRIDE = WIDTH * CELL
SHIFTS = {way: CELL * (way.of((0, 0))[0] * STRIDE + way.of((0, 0))[1]) for way in MOVES.values()}


class Outlook(NamedTuple):
    ticks: int
    """How long the player can be sure to live, up to the horizon."""
    exit_is_open: bool
    has_room: bool
    """Whether it can then still get clear of the enemies."""


BEST = Outlook(HORIZON, True, True)


def keys_for(action, facing):
    if action == WAIT:
        return ["NIL"]
    way = MOVES.get(action) or DIGS[action]
    return [way.upper()] * (way != facing) + ["USE" if action in DIGS else way.upper()]


class Guard:
    def __init__(self, scene):
        self._scene = scene
        self._floor, self._in_a_wall = _walls(scene.walls)
        self._bitten = list(self._enemies_reach())

    def outlook(self, action):
        """After this action and the best play that frees no more boulders, wherever the enemies go."""
        scene, way = self._scene, MOVES.get(action) or DIGS.get(action)
        acts_on, ahead = len(keys_for(action, scene.facing)) - 1, way.of(scene.position) if way else None
        takes_gems = action in MOVES and scene.gems < MAX_GEMS
        cleared = ahead if takes_gems or ahead in scene.dirt else None
        way_out = _cells([scene.exit])
        reach = {way or scene.facing: _cells([scene.position])}
        for tick, crushed in enumerate(self._boulders_reach(cleared, acts_on)):
            free = self._floor & ~crushed
            if tick == acts_on and action in MOVES:
                reach[way] = _shifted(reach[way], SHIFTS[way]) & free or reach[way]
            elif tick > acts_on:
                turned = _union(reach.values())
                reach = {to: turned | _shifted(reach.get(to, 0), by) for to, by in SHIFTS.items()}
            safe = free & ~self._bitten[tick]
            reach = {facing: places & safe for facing, places in reach.items()}
            if not any(reach.values()):
                return Outlook(tick, False, False)
            if scene.gems >= GEMS_NEEDED and _union(reach.values()) & way_out:
                return BEST
        places = _union(reach.values())
        has_room = _flood(places, safe).bit_count() >= ROOM_TO_DODGE
        return Outlook(HORIZON, bool(_flood(places, free) & way_out), has_room)

    def _enemies_reach(self):
        """By tick, the places that an enemy may touch."""
        scene = self._scene
        held = {*scene.walls, *scene.dirt, *scene.gem_cells}
        resting = [(y + FALL, x) for y, x in scene.boulders if (y // CELL + 1, x // CELL) in held]
        # The engine lowers every boulder before it checks for a collision, and only then lifts it back.
        passable = ~(self._in_a_wall | _touching(_places(resting)))
        enemies = _places(scene.enemies)
        for _ in range(HORIZON):
            enemies |= (enemies << 1 | enemies >> 1 | enemies << STRIDE | enemies >> STRIDE) & passable
            yield _touching(enemies)

    def _boulders_reach(self, cleared, cleared_on):
        """By tick, the cells that boulders press into. Even one at rest tries the cell below."""
        scene = self._scene
        solid = {*scene.walls, *scene.dirt, *scene.gem_cells}
        boulders, before, pressed = sorted(scene.boulders, reverse=True), None, 0
        for tick in range(HORIZON):
            if boulders != before:
                pressed = _cells({(row, x // CELL) for y, x in boulders for row in spanned(y + FALL)})
            yield pressed
            if boulders != before or tick == cleared_on + 1:
                before, boulders = boulders, _fallen(boulders, solid)
            if tick == cleared_on:
                solid.discard(cleared)


def _fallen(boulders, solid):
    """A tick later. Both lists run from the bottom up."""
    fallen, highest = [], {}
    for y, x in boulders:
        held = (spanned(y + FALL)[-1], x // CELL) in solid or y + FALL + CELL > highest.get(x, HEIGHT * CELL)
        highest[x] = y if held else y + FALL
        fallen.append((highest[x], x))
    return fallen


@lru_cache(maxsize=1)
def _walls(walls):
    """The cells that are not wall, and the places where a sprite would touch one."""
    everywhere = {(row, column) for row in range(HEIGHT) for column in range(WIDTH)}
    return _cells(everywhere - walls), _touching(_cells(walls))


def _places(corners):
    return _union(1 << y * STRIDE + x for y, x in corners)


def _cells(cells):
    return _places((row * CELL, column * CELL) for row, column in cells)


def _touching(places):
    """The places where a sprite overlaps one in any of these."""
    for unit in 1, STRIDE:
        for steps in 1, 3, 5:  # together, every distance short of a cell
            places |= places << steps * unit | places >> steps * unit
    return places


def _flood(reach, free):
    while (wider := reach | _union(_shifted(reach, by) for by in SHIFTS.values()) & free) != reach:
        reach = wider
    return reach


def _shifted(places, by):
    return places << by if by > 0 else places >> -by


def _union(sets):
    return reduce(or_, sets, 0)
