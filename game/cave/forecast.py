"""Look-ahead over danger: where the agent can be on each coming turn, as boulders fall and enemies step."""

from game.cave.bits import BitGrid, each_bit
from game.cave.reflexes import doom, rehearse
from game.cave.world import MOVES, Cave
from game.course import WAIT
from game.grid import Cell

TURNS = 60
TRAP_HORIZON = 10
ENEMY_LINGERS = 3
"""Turns after its next step for which an enemy's cell still counts as taken."""
ROOM_TO_DODGE = 20
"""The cells that it takes to lead an enemy away from an opening and slip round it."""


class Forecast:
    def __init__(self, cave: Cave, grid: BitGrid) -> None:
        self._grid = grid
        self._reach = [grid.bit(cave.position)]
        """By turn, the cells that it can be in."""
        enemies = grid.bits(enemy.cell for enemy in cave.enemies)
        scene = cave.imagine()
        scene.enemies, scene.position = [], (-1, -1)
        before = grid.bits(scene.boulders)
        after, overhung, falling = before, 0, True
        for turn in range(1, TURNS):
            if turn > cave.turns_until_enemies_step + ENEMY_LINGERS:
                enemies = 0
            if falling:
                falling = turn == 1 or any(scene.boulders.values())
                overhung = grid.below(
                    grid.bits(c for c, on in scene.boulders.items() if on in (None, scene.turn + 1))
                )
                scene.step(WAIT)
                before, after = after, grid.bits(scene.boulders)
            deadly = after | enemies | (grid.around(enemies) if turn == cave.turns_until_enemies_step else 0)
            enterable = grid.ground & ~(before | overhung | deadly)
            self._reach.append(grid.around(self._reach[-1]) & enterable | self._reach[-1] & ~deadly)
        self.floor = grid.ground & ~(after | grid.below(after))
        """Where it can walk once the boulders have come to rest."""

    def arrivals(self, cells: int) -> dict[int, int]:
        """The first turn on which it can be in each of these cells."""
        turns = {}
        for turn, reach in enumerate(self._reach):
            for cell in each_bit(cells & reach):
                turns[cell] = turn
            cells &= ~reach
            if not cells:
                break
        return turns

    def route(self, cell: Cell, turns: int) -> list[str]:
        """The actions that end in this cell on this turn."""
        actions, grid = [], self._grid
        for turn in range(turns, 0, -1):
            action, earlier = WAIT, self._reach[turn - 1]
            if not grid.bit(cell) & earlier:
                came_from = grid.cell(next(each_bit(grid.around(grid.bit(cell)) & earlier)))
                action = next(move for move, way in MOVES.items() if way.of(came_from) == cell)
                cell = came_from
            actions.append(action)
        return actions[::-1]


def ends_in_a_trap(cave: Cave, actions: list[str]) -> bool:
    """Whether these actions leave the agent cornered, or cut off from the exit by boulders that it freed."""
    after = rehearse(cave, actions)
    if doom(after, TRAP_HORIZON):
        return True
    boulders_move = after.boulders != cave.boulders
    return boulders_move and not exit_stays_open(after) and exit_stays_open(cave)


def ends_in_a_pocket(cave: Cave, actions: list[str]) -> bool:
    """Whether enemies and fallen boulders then shut it into a few cells, away from the exit."""
    after, grid = rehearse(cave, [*actions, WAIT]), BitGrid(cave)
    boulders, enemies = grid.bits(after.resting_places()), grid.bits(enemy.cell for enemy in after.enemies)
    floor = grid.ground & ~(boulders | grid.below(boulders) | enemies)
    room = sum(grid.rings(grid.bit(after.position), floor))
    return room.bit_count() < ROOM_TO_DODGE and not room & grid.bit(after.exit)


def exit_stays_open(cave: Cave) -> bool:
    """Whether it can be walked to once the boulders have come to rest, without freeing any more."""
    grid = BitGrid(cave)
    forecast = Forecast(cave, grid)
    return bool(forecast.arrivals(sum(grid.rings(grid.bit(cave.exit) & forecast.floor, forecast.floor))))
