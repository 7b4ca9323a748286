"""Reactive layer: vetoes on what the agent would survive for now, but could not win from."""

from game.cave.forecast import ends_in_a_trap, exit_stays_open
from game.cave.reflexes import rehearse
from game.cave.world import Cave
from game.grid import Cell


def is_bait(cave: Cave, goal: Cell, plan: list[str]) -> bool:
    """Whether the plan gets its gem but ends in a trap. One that fails sooner is vetoed where it fails."""
    after = rehearse(cave, plan)
    return after.alive and goal in cave.gem_cells - after.gem_cells and ends_in_a_trap(cave, plan)


def shuts_it_in(cave: Cave, action: str) -> bool:
    """Whether this action gives up the last chance to get past falling boulders to the exit."""
    after = rehearse(cave, [action])
    if after.over or not any(after.boulders.values()):
        return False
    return not exit_stays_open(after) and exit_stays_open(cave)
