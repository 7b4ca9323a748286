"""Refuses a level that is plainly not worth playing: it cannot be won, or would take too long to work out."""

from collections.abc import Sequence, Set

from game.cave.blockage import way_out_is_blocked
from game.cave.course import CaveRun
from game.cave.world import TURN_LIMIT, Cave, Hazard
from game.course import Controls
from game.faults import Fault, LayoutError
from game.grid import Cell, around, distances_from
from game.level import Level
from game.maze.layout import Maze


def check_playable(level: Level, most_enemies: int, most_boulders: int) -> None:
    """A maze or rink that passes can be won. A cave that passes may still be impossible."""
    run = level.course().new_run(Controls.STEP)
    if isinstance(run, CaveRun):
        cave = run.cave
        _check_count([enemy.cell for enemy in cave.enemies], most_enemies, "enemies", Fault.TOO_MANY_ENEMIES)
        _check_count(list(cave.boulders), most_boulders, "boulders", Fault.TOO_MANY_BOULDERS)
        _check_cave(cave)
    else:
        _check_maze(run.maze)


def in_words(cell: Cell) -> str:
    return f"row {cell[0] + 1}, column {cell[1] + 1}"


def _check_count(cells: Sequence[Cell], limit: int, things: str, fault: Fault) -> None:
    if len(cells) > limit:
        message = f"The cave has {len(cells):,} {things}; the limit is {limit:,}."
        raise LayoutError(message, fault, cell=sorted(cells)[limit], count=len(cells), limit=limit)


def _check_maze(maze: Maze) -> None:
    treasure = f"The treasure in {in_words(maze.target)}"
    if maze.start == maze.target:
        raise LayoutError(f"{treasure} is also the start.", Fault.START_IS_FINISH, cell=maze.target)
    if maze.start not in maze.moves_to_target:
        raise LayoutError(
            f"{treasure} cannot be reached from the start.", Fault.OUT_OF_REACH, cell=maze.target
        )


def _check_cave(cave: Cave) -> None:
    steps = distances_from(cave.position, lambda cell: cave.ground.intersection(around(cell)))
    if way_out_is_blocked(cave) or steps[cave.exit] > TURN_LIMIT:
        message = f"The exit in {in_words(cave.exit)} cannot be reached from the start in {TURN_LIMIT} turns."
        raise LayoutError(message, Fault.OUT_OF_REACH, cell=cave.exit)
    if (gems := _most_gems(cave, steps.keys())) < cave.gems_needed:
        message = f"The exit opens at {cave.gems_needed} gems, but at most {gems} can be had."
        raise LayoutError(message, Fault.TOO_FEW_GEMS, count=gems, limit=cave.gems_needed)


def _most_gems(cave: Cave, inside: Set[Cell]) -> int:
    """Within the player's walls. A crab makes a gem of the sand that it digs, and of a butterfly."""
    kinds = [enemy.kind for enemy in cave.enemies if enemy.cell in inside]
    crabs, butterflies = kinds.count(Hazard.CRAB), kinds.count(Hazard.BUTTERFLY)
    return len(inside & cave.gem_cells) + (len(inside & cave.dirt) if crabs else 0) + min(crabs, butterflies)
