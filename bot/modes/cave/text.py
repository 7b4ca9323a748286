"""A cave in words. They reach as far as the tiles do, so that the switch is no way to see more."""

from collections import defaultdict
from itertools import product

from bot.language import later, say, say_count
from bot.modes.cave.emoji import DEATHS, in_sight, is_below_falling_boulder, is_exit_covered, nearest_gem
from bot.modes.wording import (
    WAYS,
    Words,
    cell_name,
    extent,
    how_to_read,
    leads_to,
    listed,
    stretch_name,
    stretches,
    you_are_at,
)
from bot.views.frame import Field
from game.cave.course import CaveRun
from game.cave.world import ENEMY_PERIOD, MAX_GEMS, TURN_LIMIT, Cave, Hazard
from game.course import Controls
from game.grid import Cell, Direction, manhattan

CRAB = later("crab")
BUTTERFLY = later("butterfly")
FALLING = later("falling boulder")
GEM = later("gem")
BOULDER = later("boulder")
WALL = later("wall")
EMPTY = later("empty")
SAND = later("sand")
_ENEMIES = {Hazard.CRAB: CRAB, Hazard.BUTTERFLY: BUTTERFLY}


def describe_cave(run: CaveRun, _controls: Controls) -> Words:
    """Describe what the racer can see of a cave, and what lies next to them."""
    cave = run.cave
    if cave.over:
        fate = (
            say(DEATHS[cave.killed_by])
            if cave.killed_by
            else say("All {turns} turns are used.", turns=TURN_LIMIT)
        )
        return Words([f"{fate} {_start_again()}"], [])
    gems = say("Gems: {held} of {needed}.", held=cave.gems, needed=cave.gems_needed)
    if cave.gem_cells and cave.gems < cave.gems_needed:
        gems += f" {say('The nearest is at {cell}.', cell=cell_name(nearest_gem(cave)))}"
    here = [
        *_warnings(run),
        f"{you_are_at(cave.position)} {say('The exit is at {cell}.', cell=cell_name(cave.exit))}",
        *(leads_to(way, *_describe_cell(cave, way.of(cave.position))) for way in WAYS),
        gems,
        say_count(
            "Enemies step in {count} turn.", "Enemies step in {count} turns.", cave.turns_until_enemies_step
        ),
    ]
    return Words(here, _surroundings(cave))


def cave_rules(_controls: Controls) -> list[str]:
    """Give the cave's goal and rules in words."""
    rules = say(
        "Collect {gems} gems and reach the exit. Your cave moves only when you tap.\n"
        "Walk through sand, or press **{dig}** and a direction to clear it without moving.\n"
        "You can't step under a boulder, but can take what holds it. Then it falls: step aside!\n"
        "Crabs and butterflies kill on touch, and step toward you every {turns} turns.\n"
        "If you die, press **{restart}**. The clock runs on.",
        gems=MAX_GEMS,
        dig=say("Dig"),
        turns=ENEMY_PERIOD,
        restart=say("Start again"),
    )
    return [*rules.splitlines(), how_to_read()]


def _start_again() -> str:
    return say("Press {button}.", button=say("Start again"))


def _warnings(run: CaveRun) -> list[str]:
    if is_below_falling_boulder(run.cave):
        return [say("A boulder is falling above you. Step aside!")]
    if run.is_shut_in:
        return [f"{say('The way out is blocked.')} {_start_again()}"]
    if run.cave.gems >= run.cave.gems_needed:
        return [say("A boulder covers the exit. Dig under it.")] if is_exit_covered(run.cave) else []
    return [] if run.cave.gem_cells else [say("No gems left, but crabs make more.")]


def _things_at(cave: Cave, cell: Cell) -> list[str]:
    things = list(dict.fromkeys(_ENEMIES[enemy.kind] for enemy in cave.enemies if enemy.cell == cell))
    if cell in cave.boulders:
        things.append(FALLING if cave.boulders[cell] else BOULDER)
    if cell in cave.gem_cells:
        things.append(GEM)
    if things:
        return things
    if cell in cave.dirt:
        return [SAND]
    return [EMPTY if cell in cave.ground else WALL]


def _describe_cell(cave: Cave, cell: Cell) -> list[str]:
    if not (0 <= cell[0] < cave.height and 0 <= cell[1] < cave.width):  # beyond the edge, no cell has a name
        return [say(WALL)]
    facts = [cell_name(cell), *map(say, _things_at(cave, cell))]
    if cell == cave.exit:
        facts.append(say("the exit"))
    if cave.is_open(cell) and cave.is_under_boulder(cell):
        facts.append(say("under a boulder, so you cannot step in"))
    return facts


def _surroundings(cave: Cave) -> list[Field]:
    rows, columns = in_sight(cave)
    cells: defaultdict[str, list[Cell]] = defaultdict(list)
    for cell in sorted(product(rows, columns), key=lambda cell: manhattan(cell, cave.position)):
        for thing in _things_at(cave, cell):
            cells[thing].append(cell)
    sight = extent((rows[0], columns[0]), (rows[-1], columns[-1]))
    lists = {thing: listed(cells[thing]) for thing in (CRAB, BUTTERFLY, FALLING, GEM, BOULDER)}
    lists |= {
        thing: ", ".join(map(stretch_name, stretches(cells[thing], Direction.RIGHT))) + "."
        for thing in (WALL, EMPTY)
    }
    return [
        Field(say("In sight"), f"{sight} {say('Any cell that is not listed is sand.')}"),
        *(Field(say(thing).capitalize(), text) for thing, text in lists.items() if cells[thing]),
    ]
