"""Reactive layer: it checks each planned action against the surroundings, and knows ways past boulders."""

from collections.abc import Iterator
from typing import NamedTuple

from game.cave.world import FALL_PERIOD, MOVES, Cave, Hazard, dig
from game.course import WAIT
from game.grid import Cell, Direction, manhattan

UP, DOWN = Direction.UP.value, Direction.DOWN.value


class Manoeuvre(NamedTuple):
    actions: list[str]
    note: str
    ends_at: Cell


def rehearse(cave: Cave, actions: list[str]) -> Cave:
    imagined = cave.imagine()
    for action in actions:
        imagined.step(action)
    return imagined


def danger_in(cave: Cave, action: str, horizon: int) -> Hazard | None:
    """What would kill the agent within `horizon` turns, this action's included, whatever it did next."""
    return doom(rehearse(cave, [action]), horizon - 1)


def doom(cave: Cave, turns: int) -> Hazard | None:
    """What kills the agent if there is no way to survive this many turns."""
    tried: set[tuple[Cell, int]] = set()

    def search(state: Cave) -> Hazard | None:
        if state.over or state.turn >= cave.turn + turns:
            return state.killed_by
        killer = Hazard.BOULDER
        for action in WAIT, *MOVES:
            after = rehearse(state, [action])
            if (after.position, after.turn) not in tried:
                tried.add((after.position, after.turn))
                if (fate := search(after)) is None:
                    return None
                killer = fate
        return killer

    return search(cave)


def escape(cave: Cave, toward: Cell, horizon: int) -> str:
    """The safe action that gives up least ground, or the one that puts off the end longest."""
    options = by_ground_lost(cave, toward)
    safe = (action for turns in (horizon, 1) for action in options if not danger_in(cave, action, turns))
    return next(safe, WAIT)


def by_ground_lost(cave: Cave, toward: Cell) -> list[str]:
    """Waiting and the four moves, starting with the one that ends nearest this cell."""
    return sorted([WAIT, *MOVES], key=lambda action: manhattan(rehearse(cave, [action]).position, toward))


def falling_boulder_at(cave: Cave, cell: Cell) -> bool:
    """Whether one is in this cell or about to enter it, so that waiting will change the way ahead."""
    return cave.boulders.get(cell) is not None or cave.boulders.get(Direction.UP.of(cell)) == cave.turn + 1


def pass_boulder(cave: Cave, way: Direction) -> Manoeuvre | None:
    """The first way past the boulder ahead, or the one over the cell ahead, that works in rehearsal."""
    for manoeuvre in _ways_past(cave, way):
        after = rehearse(cave, manoeuvre.actions)
        if after.alive and after.position == manoeuvre.ends_at:
            return manoeuvre
    return None


def _ways_past(cave: Cave, way: Direction) -> Iterator[Manoeuvre]:
    row, column = ahead = way.of(cave.position)
    on, over, under = way.value, "crossing above a boulder", "going round under a boulder"
    if ahead in cave.boulders:
        yield Manoeuvre([DOWN, dig(way), UP, on], over, ahead)
        yield Manoeuvre([DOWN, DOWN, on, on], under, way.of((row + 2, column)))
    else:
        yield Manoeuvre([dig(way), UP, on, on], over, way.of((row - 1, column)))
        yield Manoeuvre([dig(way), *[WAIT] * (FALL_PERIOD + 1), on], over, ahead)
        yield Manoeuvre([DOWN, on, on], under, way.of((row + 1, column)))
